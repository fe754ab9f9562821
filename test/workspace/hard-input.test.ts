import { type ChildProcess, fork } from 'node:child_process';
import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { loadRegistryCatalog } from '../../scripts/index.ts';
import { PROJECT, roster } from '../support/cli.ts';
import { FULL_REGISTRY } from '../support/full-registry.ts';
import { entryText, LEDGER } from '../support/marked.ts';
import { entry, makeRegistry, scratch, writeTree } from '../support/registry.ts';

const MIB = 1024 * 1024;
const JSON_ENTRY = 'registry/servers/ledger/server.json';

let capped: ChildProcess | undefined;
afterAll(() => capped?.kill());

/** The findings of the build, under a memory cap that reading or expanding any of these would break. */
async function findings(root) {
  if (!capped?.connected) {
    capped = fork(join(PROJECT, 'test/support/capped-validate.mjs'), { execArgv: ['--max-old-space-size=96'] });
  }
  const diagnostics = await new Promise((resolve, reject) => {
    capped.removeAllListeners('exit').once('exit', () => reject(new Error('validate crashed, or ran out of memory')));
    capped.once('message', resolve).send(root);
  });
  return diagnostics.map(({ rule, message }) => `${rule}: ${message}`);
}

describe('limits', () => {
  const nested = (levels) => `${'['.repeat(levels - 1)}1${']'.repeat(levels - 1)}`;
  const nestedFiles = {
    YAML: (levels) => ({ [LEDGER]: entryText(`x-deep: ${nested(levels)}`) }),
    JSON: (levels) => ({ [JSON_ENTRY]: JSON.stringify(entry()).replace('{', `{"x-deep":${nested(levels)},`) }),
  };

  test.each([
    [LEDGER, 100 * MIB, '1 MiB'],
    [LEDGER, MIB + 1, '1 MiB'],
    ['registry/tools_registry.json', 64 * MIB + 1, '64 MiB'],
  ])('%s of %d bytes is refused', async (file, size, limit) => {
    const root = makeRegistry({}, { [file]: '' });
    truncateSync(join(root, file), size);
    expect(await findings(root)).toEqual([`limit: ${file} is larger than the limit of ${limit}`]);
  });

  test('a catalog past its limit is refused', async () => {
    const file = join(writeTree(scratch(), { 'catalog.json': '' }), 'catalog.json');
    truncateSync(file, 256 * MIB + 1);
    expect(await roster(['search', '--catalog', file])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('limit of 256 MiB'),
    });
  });

  test.each([
    ['prose', 'word '],
    ['one word', 'a'],
    ['colons', 'a:b'],
    ['the starts of tokens', 'eyJ-sk-'],
    ['the starts of addresses', '://a:'],
  ])('an entry of exactly 1 MiB of %s works', async (_, filler) => {
    const text = `${entryText()}notes: x`.padEnd(MIB - 1, filler);
    expect(await findings(makeRegistry({}, { [LEDGER]: `${text}x` }))).toEqual([]);
  });

  test.each(['YAML', 'JSON'])('%s may nest 100 levels and no more', async (syntax) => {
    expect(await findings(makeRegistry({}, nestedFiles[syntax](100)))).toEqual([]);
    for (const levels of [101, 10_000]) {
      expect(await findings(makeRegistry({}, nestedFiles[syntax](levels)))).toEqual([
        'limit: nesting is deeper than the limit of 100 levels',
      ]);
    }
  });

  test.each([
    ['lists', (previous) => `[${Array(9).fill(previous).join(', ')}]`],
    ['merges', (previous) => `{ ${[...'abcdefghi'].map((key) => `${key}: { <<: ${previous} }`).join(', ')} }`],
  ])('aliases in %s that expand without end are refused', async (_, level) => {
    const lines = Array.from(
      { length: 30 },
      (_, depth) => `x-${depth}: &a${depth} ${depth === 0 ? '{ a: b }' : level(`*a${depth - 1}`)}`,
    );
    expect(await findings(makeRegistry({}, { [LEDGER]: entryText(lines.join('\n')) }))).toEqual([
      'limit: with its aliases expanded, the file is larger than the limit of 1 MiB',
    ]);
  });

  test('a $ref loop across files is refused, and a chain of thousands is followed', async () => {
    const ledger = entry({ tools: { post: { description: 'Posts.', output_schema: 'schemas/a.json' } } });
    const loop = { 'schemas/a.json': { $ref: 'b.json' }, 'schemas/b.json': { $ref: 'a.json' } };
    expect(await findings(makeRegistry({ ledger }, loop))).toEqual([expect.stringMatching(/^unresolved-ref: .*loop/)]);
    const links = Array.from({ length: 20_000 }, (_, index) => [index, { $ref: `#/$defs/${index + 1}` }]);
    const chain = { $ref: '#/$defs/0', $defs: { ...Object.fromEntries(links), 20000: {} } };
    expect(await findings(makeRegistry({ ledger }, { 'schemas/a.json': chain }))).toEqual([]);
  });
});

describe('links', () => {
  const outside = () => writeTree(scratch(), { 'server.yaml': 'private: [not ours', 'schema.json': '{ private' });

  test.each([
    ['an entry', 'server.yaml', LEDGER],
    ["a server's folder", '', 'registry/servers/wiki'],
    ['a manager file', 'server.yaml', 'registry/more.yaml'],
  ])('%s outside the root is reported and never read', async (_, target, link) => {
    const root = makeRegistry({ other: entry() }, link === LEDGER ? { 'registry/servers/ledger/README.md': '' } : {});
    symlinkSync(join(outside(), target), join(root, link));
    expect(await findings(root)).toEqual([
      `unreadable-file: ${link} is a link that does not lead to a file inside the registry`,
    ]);
  });

  test('a schema outside the root is never read, whether named or referred to', async () => {
    const tools = {
      post: { description: 'Posts.', input_schema: 'schemas/out/schema.json', output_schema: 'schemas/a.json' },
    };
    const root = makeRegistry({ ledger: entry({ tools }) }, { 'schemas/a.json': { $ref: 'out/schema.json' } });
    symlinkSync(outside(), join(root, 'schemas/out'));
    expect(await findings(root)).toEqual([
      expect.stringMatching(/^bad-path: .*leaves/),
      expect.stringMatching(/^unresolved-ref: .*leaves/),
    ]);
  });

  test('links inside the root work, and circular ones end', async () => {
    const root = makeRegistry(
      {},
      { 'shared/ledger/server.yaml': entry(), 'registry/servers/README.md': '', 'registry/notes/a.md': '' },
    );
    symlinkSync('../../shared/ledger', join(root, 'registry/servers/ledger'));
    for (const name of 'abcdefghij') symlinkSync('.', join(root, 'registry/notes', name));
    expect(await findings(root)).toEqual([]);
    expect(loadRegistryCatalog({ root }).servers.map(({ id }) => id)).toEqual(['ledger']);
  });
});

test('ids that differ only in case cannot both pass', async () => {
  const manager = {
    servers: {
      Ledger: { name: 'A', description: 'B', category: 'code', source: { type: 'registry', image: 'a/b:1' } },
    },
  };
  expect(await findings(makeRegistry({ ledger: entry() }, { 'registry/more.yaml': manager }))).toEqual([
    expect.stringMatching(/^invalid-id: "Ledger"/),
  ]);
});

test('__proto__ and constructor are ordinary names', () => {
  const lines =
    'x-data: { __proto__: { polluted: true } }\ntools: { __proto__: { description: A. }, constructor: { description: B. } }\nsources: [{ type: command, command: a, env: { __proto__: b } }]';
  const files = {
    'registry/servers/constructor/server.yaml': entryText(lines),
    'registry/config.yaml': 'profiles: { __proto__: { servers: [constructor] } }',
  };
  const catalog = JSON.parse(JSON.stringify(loadRegistryCatalog({ root: makeRegistry({}, files) })));
  expect(catalog.tools.map(({ id }) => id)).toEqual(['constructor.__proto__', 'constructor.constructor']);
  const [server] = catalog.servers;
  expect([catalog.profiles, server['x-data'], server.sources[0].env].map(Object.keys)).toEqual(
    Array(3).fill(['__proto__']),
  );
  expect({}.polluted).toBeUndefined();
});

describe('files as people save them give the same catalog', () => {
  const reversed = (value) => {
    if (Array.isArray(value)) return value.map(reversed);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value)
        .reverse()
        .map(([key, child]) => [key, reversed(child)]),
    );
  };
  const render = (value, isYaml) => (isYaml ? stringify(value) : `${JSON.stringify(value, null, 2)}\n`);

  test.each([
    ['a BOM', (value, isYaml) => `\uFEFF${render(value, isYaml)}`],
    ['CRLF', (value, isYaml) => render(value, isYaml).replaceAll('\n', '\r\n')],
    ['no final newline', (value, isYaml) => render(value, isYaml).trimEnd()],
    ['a --- line and comments', (value, isYaml) => (isYaml ? '# Ours\n---\n' : '') + render(value, isYaml)],
    ['keys in another order', (value, isYaml) => render(reversed(value), isYaml)],
  ])('%s', (_, save) => {
    const saved = Object.entries(FULL_REGISTRY).map(([file, value]) => [file, save(value, file.endsWith('.yaml'))]);
    const [clean, variant] = [FULL_REGISTRY, Object.fromEntries(saved)].map((files) =>
      JSON.stringify(loadRegistryCatalog({ root: makeRegistry({}, files) })),
    );
    expect(variant).toBe(clean);
  });
});
