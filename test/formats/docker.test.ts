import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDocument } from '../../scripts/documents/document.ts';
import { read } from '../../scripts/formats/docker/read.ts';
import { planLaunch } from '../../scripts/model/launch/plan.ts';
import { readFile } from '../support/registry.ts';
import { findingsOf, imported } from './support.ts';

function server(fields = {}, properties = {}, more = {}) {
  return {
    name: 'notes',
    type: 'server',
    image: 'example/notes:1',
    meta: { category: 'Developer-Tools', tags: ['notes'] },
    about: { title: 'Notes', description: 'Keeps notes.' },
    ...fields,
    config: { ...fields.config, parameters: { type: 'object', properties, ...more } },
  };
}
const TEXT = { type: 'string' };

test('templates and required names are checked against the parameters', () => {
  const config = {
    env: [
      { name: 'A', value: '{{notes.folder}}' },
      { name: 'B', value: '{{other.dir}}' },
    ],
  };
  expect(findingsOf('server.yaml', server({ config }, { dir: TEXT }, { required: ['dir', 'size'] }))).toEqual([
    'error unknown-placeholder /config/env/0/value',
    'error unknown-placeholder /config/env/1/value',
    'error unknown-placeholder /config/parameters/required/1',
  ]);
  expect(findingsOf('server.yaml', server({ run: { command: ['{{notes.dir}}'] } }, { dir: TEXT }))).toEqual([]);
});

test('a list parameter is a multiple input, mounted and passed in step', async () => {
  const run = {
    volumes: ['{{notes.paths|volume|into}}'],
    command: ['{{notes.paths|volume-target|into}}'],
    disableNetwork: true,
  };
  const result = await imported('server.yaml', server({ run }, { paths: { type: 'array', default: ['/Users/me'] } }), {
    addDomains: true,
  });
  const entry = result.entry();
  expect(entry.domain).toBe('developer_tools');
  expect(entry.inputs).toEqual({ NOTES_PATHS: { example: '/Users/me', multiple: true } });
  const plan = planLaunch({ id: 'notes', ...entry }, entry.sources[0], { values: { NOTES_PATHS: ['/a', '/b'] } });
  expect(plan.args.flat().join(' ')).toBe('run -i --rm -v /a:/a -v /b:/b --network none example/notes:1 /a /b');
});

test("$HOME in the default of a volume becomes ~, and stays where the container's own is meant", async () => {
  const run = { volumes: ['{{notes.dir}}:/notes'], command: ['{{notes.log}}'] };
  const properties = { dir: { ...TEXT, default: '$HOME/notes' }, log: { ...TEXT, default: '$HOME/log' } };
  const entry = (await imported('server.yaml', server({ run }, properties))).entry();
  const plan = planLaunch({ id: 'notes', ...entry }, entry.sources[0], { home: '/srv/me' });
  expect(plan.args.flat().join(' ')).toBe('run -i --rm -v /srv/me/notes:/notes example/notes:1 $HOME/log');
});

test('`or` gives a default, and a variable that is one parameter names its input', async () => {
  const fields = {
    run: { command: ['--mode={{notes.mode|or:fast}}'], volumes: ['{{notes.extra|or:[]|volume|into}}'] },
    config: {
      env: [
        { name: 'NOTES_HOME_URL', value: '{{notes.url}}', example: 'https://example.com' },
        { name: 'PORT', value: 993 },
      ],
    },
  };
  const { entry } = await imported(
    'server.yaml',
    server(fields, { mode: TEXT, url: TEXT, extra: { type: 'array' } }, { required: ['url'] }),
  );
  expect(entry().inputs).toEqual({
    NOTES_HOME_URL: { example: 'https://example.com' },
    NOTES_MODE: { default: 'fast' },
    NOTES_EXTRA: { required: false, multiple: true },
  });
  expect(entry().sources[0].env).toEqual({ NOTES_HOME_URL: '${NOTES_HOME_URL}', PORT: '993' });
});

test('inputs under anyOf are optional, their secrets included', async () => {
  const config = {
    secrets: [
      { name: 'notes.wiki.token', env: 'WIKI_TOKEN' },
      { name: 'notes.key', env: 'NOTES_KEY' },
    ],
    env: [{ name: 'WIKI_URL', value: '{{notes.wiki.url}}' }],
  };
  const wiki = { type: 'object', properties: { url: TEXT }, required: ['url'] };
  const { entry } = await imported('server.yaml', server({ config }, { wiki }, { anyOf: [{ required: ['wiki'] }] }));
  expect(entry().inputs).toEqual({
    WIKI_TOKEN: { secret: true, required: false },
    NOTES_KEY: { secret: true },
    WIKI_URL: { required: false },
  });
});

test('the title stands in for a description, the project is the repository, and the rest is listed as dropped', async () => {
  const source = { project: 'https://git.example.com/team/notes', commit: 'abc123' };
  const { entry, said } = await imported(
    'server.yaml',
    server({ about: { title: 'Notes' }, source, longLived: true }, { unused: TEXT }),
  );
  expect(entry()).toMatchObject({ description: 'Notes', repository: source.project });
  expect(entry().sources).toEqual([{ type: 'image', image: 'example/notes:1' }]);
  expect(said('dropped')).toEqual([
    '"source.commit" is dropped',
    '"longLived" is dropped',
    '"config.parameters.properties.unused" is dropped',
  ]);
});

test("a remote's headers use its secrets", async () => {
  const remote = {
    transport_type: 'sse',
    url: 'https://example.com/sse',
    headers: { Authorization: 'Bearer ${NOTES_KEY}' },
  };
  const fields = { type: 'remote', image: undefined, remote };
  expect(findingsOf('server.yaml', server(fields))).toEqual([
    'error unknown-placeholder /remote/headers/Authorization',
  ]);
  const { entry } = await imported(
    'server.yaml',
    server({ ...fields, config: { secrets: [{ name: 'notes.key', env: 'NOTES_KEY' }] } }),
  );
  expect(entry().sources).toEqual([{ type: 'remote', url: remote.url, transport: 'sse', headers: remote.headers }]);
});

test('a poci entry is refused by name', async () => {
  const { refused } = await imported('server.yaml', server({ type: 'poci', image: undefined }));
  expect(refused).toEqual([
    { source: expect.stringMatching(/^notes /), reason: expect.stringContaining('not an MCP server') },
  ]);
});

test('tools.json gives declared tools with schema files, less a schema that would not pass', async () => {
  const tools = [
    {
      name: 'find',
      description: 'Finds a note.',
      arguments: [
        { name: 'query', type: 'string', desc: 'Words.' },
        { name: 'limit', type: 'integer', optional: true },
      ],
    },
    { name: 'odd', description: 'Has a type of its own.', arguments: [{ name: 'when', type: 'moment' }] },
  ];
  const { entry, root, said } = await imported('server.yaml', server(), { beside: { 'tools.json': tools } });
  expect(entry().tools).toEqual({
    find: { description: 'Finds a note.', input_schema: 'schemas/tools/notes/find.json' },
    odd: { description: 'Has a type of its own.' },
  });
  expect(JSON.parse(readFile(root, 'schemas/tools/notes/find.json'))).toEqual({
    type: 'object',
    properties: { query: { type: 'string', description: 'Words.' }, limit: { type: 'integer' } },
    required: ['query'],
  });
  expect(said('dropped')).toEqual([expect.stringContaining('"tools.odd.input_schema" is dropped')]);
});

function translate(command) {
  const file = server({ run: { command: [command] } }, { a: TEXT, b: TEXT });
  return read(parseDocument('server.json', JSON.stringify(file)).document).foreignServers[0].translate('notes');
}

test('a template gives the text that evaluating it would', () => {
  const FILTERS = {
    volume: (text) => `${text}:${text}`,
    'volume-target': (text) => text,
    into: (text) => text,
    'mount_as:/m': (text) => `${text}:/m`,
  };
  const literal = fc.stringMatching(/^[a-z /:=|}-]{1,4}$/).map((text) => ({ text, result: () => text }));
  const expression = fc
    .tuple(
      fc.constantFrom('a', 'b'),
      fc.array(fc.constantFrom(...Object.keys(FILTERS)), { maxLength: 2 }),
      fc.constantFrom('', ' '),
    )
    .map(([name, filters, space]) => ({
      text: `{{${space}${[`notes.${name}`, ...filters].join(`${space}|${space}`)}${space}}}`,
      result: (values) => filters.reduce((text, filter) => FILTERS[filter](text), values[name]),
    }));
  const value = fc.string({ minLength: 1 });
  const property = fc.property(
    fc.array(fc.oneof(literal, expression), { minLength: 1 }),
    value,
    value,
    (parts, a, b) => {
      const { value: entry } = translate(parts.map(({ text }) => text).join('')).server;
      const plan = planLaunch({ id: 'notes', ...entry }, entry.sources[0], { values: { NOTES_A: a, NOTES_B: b } });
      expect(plan.args.at(-1)).toEqual([parts.map(({ result }) => result({ a, b })).join('')]);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 400 });
});

test('any text gives a source or a reason, never a crash', () => {
  const piece = fc.constantFrom(
    '{{',
    '}}',
    '{',
    '|',
    '$',
    '${',
    'notes.a',
    'notes.',
    'or:',
    'or:x',
    'volume',
    'first',
    '\n',
    '__proto__',
  );
  const property = fc.property(fc.array(piece, { maxLength: 10 }), (pieces) => {
    const { server: record, refusals } = translate(pieces.join(''));
    expect(refusals.length === 0).toBe(record.value.sources !== undefined);
    if (refusals.length === 0) planLaunch({ id: 'notes', ...record.value }, record.value.sources[0]);
  });
  fc.assert(property, { seed: 7, numRuns: 600 });
});
