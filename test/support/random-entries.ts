import fc from 'fast-check';
import { expect } from 'vitest';
import { validate } from '../../scripts/index.ts';
import { makeRegistry } from './registry.ts';

const one = fc.constantFrom;
const some = (item, maxLength = 2) => fc.array(item, { minLength: 1, maxLength });
/** Mostly `usual`, so that an entry with many fields still has a fair chance of passing. */
const mostly = (usual, odd, weight = 6) => fc.oneof({ weight, arbitrary: usual }, odd);
const rarely = (item) => mostly(fc.constant(undefined), item, 3);
const named = (names, value) => fc.dictionary(names, value, { maxKeys: 2 });

const ODD_TEXT = [
  ...[
    '',
    ' ',
    'a\nb',
    'a\0b',
    '\t',
    '\u2028',
    '\u001b[2J',
    '\ud800',
    '台帳😀',
    '"',
    "'",
    '\\',
    '%',
    '%PATH%',
    '%zz',
    '^&|<>',
  ],
  ...[
    '$',
    '$$',
    '$${A}',
    '$${env:A}',
    '$${input:a}',
    '{env:A}',
    '{file:a}',
    '{a}',
    '{{a}}',
    '$(id)',
    '`id`',
    '#',
    '?',
    '=',
    ':',
    ',',
  ],
  ...[
    '~',
    '~/a',
    '.',
    '..',
    '/',
    'C:\\a',
    '-',
    '--',
    '-e',
    'null',
    '1.10',
    '__proto__',
    'constructor',
    '</script>',
    '*/',
    'a'.repeat(300),
  ],
];
const text = mostly(one('ledger', 'Reads the ledger.'), one(...ODD_TEXT), 2);
const reference = one('${A}', '${B}', '${KEY}', '${A}${B}', 'x=${A}/y');
const value = fc.oneof(text, reference);
const argument = mostly(value, fc.oneof(some(value), fc.record({ when: one('A', 'B'), args: some(value) })), 2);

const input = fc.record({
  description: rarely(text),
  required: rarely(fc.constant(false)),
  multiple: rarely(fc.constant(true)),
  default: rarely(fc.oneof(text, one('a:b', 'a;b', '8080', 'https://example.com'))),
  example: rarely(text),
  choices: mostly(fc.constant(undefined), some(text), 9),
});

const url = mostly(
  one('https://example.com/mcp', 'https://example.com/${A}?b=${B}', 'http://localhost:3000/sse'),
  one(
    '${A}',
    'https://${A}',
    'https://a:${B}/',
    'https://[::1',
    'https://é.example/%',
    'https://a.example/{x}#y',
    'https://u@a.example',
  ),
  3,
);
const repository = mostly(
  one('https://github.com/example/a'),
  one('https://a.example:99999/a', 'https://-/"', 'https://a.example/é/a.git'),
);
const architecture = rarely(fc.oneof(one('linux-amd64', 'windows-arm64'), some(one('darwin-arm64', 'windows-amd64'))));

const local = (fields) =>
  fc
    .tuple(
      fc.record({
        args: rarely(some(argument, 3)),
        runtime_args: mostly(fc.constant(undefined), some(argument), 9),
        env: rarely(named(mostly(one('A', 'MODE'), one('a b', 'é', '1', '__proto__', 'a\nb', '${A}')), value)),
        architecture,
        ...fields,
      }),
      mostly(
        fc.constant({}),
        fc.record({
          transport: one('sse', 'streamable-http'),
          endpoint: one('http://localhost:3000/mcp', 'http://localhost:${A}/', 'http://['),
        }),
      ),
    )
    .map(([source, served]) => ({ ...source, ...served }));

const source = fc.oneof(
  fc.record({
    type: one('remote'),
    url,
    transport: rarely(one('sse')),
    headers: rarely(named(one('Authorization', 'X-Mode', '__proto__', "a'b"), value)),
  }),
  ...['npm', 'pypi', 'nuget', 'cargo'].map((type) =>
    local({
      type: one(type),
      package: mostly(one('ledger'), one('@a/b', 'a[b]', 'A.B', 'a b', '${A}')),
      version: mostly(one('1.4.0'), one(undefined, 'latest', '^1', '>=1, <2', '*', '1!2')),
      bin: mostly(fc.constant(undefined), one('serve')),
      index: mostly(fc.constant(undefined), url),
    }),
  ),
  local({
    type: one('image'),
    image: mostly(one('example/a:1'), one('a', 'localhost:5000/a', `a@sha256:${'ab'.repeat(32)}`, 'a:${A}', 'A B')),
    volumes: rarely(some(one('${A}:/in', '${A}:${A}:ro', 'data:/data', '~/a:/a', '/a', 'C:\\a:/a', '', ':'))),
    build: rarely(fc.record({ repository, ref: rarely(one('v1', 'a#b')), context: rarely(text) })),
    docker: rarely(
      fc.record({
        entrypoint: rarely(fc.oneof(value, some(value))),
        user: rarely(value),
        networks: rarely(some(value)),
        allow_hosts: rarely(some(text)),
      }),
    ),
  }),
  local({
    type: one('mcpb'),
    url: mostly(one('https://example.com/a.mcpb'), url),
    sha256: one('aB'.repeat(32)),
    version: rarely(text),
  }),
  local({ type: one('git'), repository, ref: rarely(one('v1', 'a#b')), command: rarely(value) }),
  local({
    type: one('command'),
    command: mostly(one('ledger', 'node', './servers/ledger/main.js'), value),
    cwd: rarely(mostly(one('servers/ledger', '.'), value, 2)),
  }),
);

const tool = fc.record({
  description: text,
  name: rarely(text),
  status: rarely(one('stub', 'deprecated')),
  input_schema: rarely(one('schemas/post.json')),
  tags: rarely(some(text)),
});

/** An entry of any kind, with values that are awkward for some command. Many break a rule. */
const randomEntry = fc.record({
  name: text,
  description: text,
  domain: one('finance'),
  status: mostly(one('active'), one('stub', 'archived', 'deprecated', 'in_development'), 4),
  safety_level: one('low', 'restricted'),
  path: one(undefined, 'servers/ledger'),
  version: rarely(text),
  tags: rarely(some(text)),
  owners: rarely(some(text)),
  license: rarely(text),
  notes: rarely(text),
  repository: rarely(repository),
  homepage: rarely(url),
  icon: rarely(url),
  startup_timeout: rarely(one(0.001, 1.5, 86400)),
  auth: rarely(
    one(
      { type: 'none' },
      { type: 'api_key' },
      { type: 'bearer' },
      { type: 'oauth', client_id: 'a', client_secret: '${KEY}', scopes: ['a b'] },
    ),
  ),
  inputs: fc.record({ A: input, B: input, KEY: fc.record({ secret: one(true), required: rarely(one(false)) }) }),
  sources: mostly(some(source), fc.constant([]), 20),
  tools: rarely(named(mostly(one('post', 'read'), text), tool)),
  health_test: rarely(one({ type: 'json' }, { type: 'tcp', port: 1 }, { type: 'http', url: 'http://localhost:1' })),
  'x-data': rarely(named(text, text)),
});

/** The files that those entries name. */
const SUPPORTING_FILES = {
  'registry/config.yaml': { namespace: 'com.example' },
  'schemas/post.json': { type: 'object', properties: { lines: { type: 'array', items: { $ref: '#' } } } },
  'servers/ledger/main.js': '',
};

const errorsIn = (files) =>
  validate({ root: makeRegistry({}, files) }).diagnostics.filter(({ severity }) => severity === 'error');

/** The files of one registry of all the samples that pass, so that each command runs once. */
export function validRegistryFiles(seed, numRuns) {
  const samples = fc.sample(randomEntry, { seed, numRuns });
  const entries = samples.map((value, index) => [`registry/servers/s${index}/server.json`, value]);
  const files = { ...SUPPORTING_FILES, ...Object.fromEntries(entries) };
  for (const { file } of errorsIn(files)) if (file.startsWith('registry/servers/')) delete files[file];
  expect(errorsIn(files)).toEqual([]);
  return files;
}
