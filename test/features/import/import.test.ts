import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { importFiles } from '../../../scripts/features/import/import.ts';
import { DECISIONS, imported, npmPackage, record, saved, TOKEN } from '../../formats/support.ts';
import { entry, makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';

const page = (...names) => ({ servers: names.map((name) => ({ server: record({ name }) })) });
const client = (servers) => ({ mcpServers: servers });
const FILE = 'registry/servers/ledger/server.yaml';

describe('ids', () => {
  test('a generic or shared last part takes the namespace, whatever the order', async () => {
    const names = [
      'com.acme/mcp',
      'io.github.ann/Notes',
      'io.github.bob/notes',
      'com.acme/wiki',
      'org.acme/wiki',
      'com.acme/ledger',
    ];
    const ids = ['acme-mcp', 'ann-notes', 'bob-notes', 'com-acme-wiki', 'ledger', 'org-acme-wiki'];
    for (const order of [names, names.toReversed()])
      expect((await imported('page.json', page(...order))).imported).toEqual(ids);
  });

  test('names that differ only in case get distinct ids', async () => {
    expect(new Set((await imported('page.json', page('com.acme/A', 'com.acme/a'))).imported).size).toBe(2);
  });

  test('a later clash does not move an id', async () => {
    const { root } = await imported('page.json', page('com.acme/notes'));
    expect(await imported('page.json', page('com.other/notes', 'com.acme/notes'), { root })).toMatchObject({
      imported: ['other-notes'],
      unchanged: ['notes'],
    });
  });

  test.each([
    ['an unrelated entry', { ledger: entry() }, {}, 'unrelated'],
    ["another entry's former id", { books: entry({ replaces: ['ledger'] }) }, {}, 'belongs to books'],
    [
      'a manager file',
      {},
      {
        'registry/a.yaml': {
          servers: {
            ledger: { name: 'L', description: 'L', category: 'code', source: { type: 'registry', image: 'a/b:1' } },
          },
        },
      },
      'read in place',
    ],
    ['an entry that does not parse', { ledger: 'name: [' }, {}, 'cannot be read'],
  ])('the id of %s is refused', async (_, servers, files, reason) => {
    const root = makeRegistry(servers, files);
    const result = await importFiles([saved('a.json', client({ ledger: 'other-package' }))], { root, ...DECISIONS });
    expect(result).toMatchObject({ imported: [], refused: [{ reason: expect.stringContaining(reason) }] });
  });

  test('__proto__ and constructor are names like any other', async () => {
    const text =
      '{ "mcpServers": { "__proto__": "a", "constructor": { "command": "b", "env": { "__proto__": "c" } } } }';
    const result = await imported('a.json', text);
    expect(result.imported).toEqual(['constructor', 'proto__']);
    expect(readFile(result.root, 'registry/servers/constructor/server.yaml')).toContain('__proto__: c');
  });
});

test('every server of a folder is imported, unchanged or refused, and one bad file stops nothing', async () => {
  const folder = writeTree(scratch(), {
    'a.json': client({ one: 'one', two: { args: [] } }),
    'b.json': client({ one: 'one' }),
    'c.json': client({ one: 'other' }),
    'd.json': '{ "mcpServers": { "three": "a", "three": "b", "four": "c" } }',
    'e.json': '{',
    'package.json': { name: 'unrelated' },
  });
  const result = await importFiles([folder], { root: makeRegistry(), ...DECISIONS });
  expect(result).toMatchObject({ imported: ['four', 'one'], unchanged: ['one'] });
  expect(result.refused.map(({ source }) => source.replace(`${folder}/`, ''))).toEqual([
    'e.json',
    'two (a.json)',
    'one (c.json)',
    'three (d.json)',
  ]);
  expect(result.diagnostics.filter(({ rule }) => rule === 'unknown-format')).toMatchObject([{ severity: 'warning' }]);
});

test('a file with no servers is nothing to work on', async () => {
  await expect(imported('a.json', client({}))).rejects.toThrow('there are no servers in');
});

test('a record that is no object is not taken for the whole file', async () => {
  const { refused } = await imported('page.json', { servers: [{ server: record() }, null] });
  expect(refused).toMatchObject([{ reason: 'this item is empty, but must be a mapping of keys to values' }]);
});

describe('decisions', () => {
  const manager = {
    servers: { a: { name: 'A', description: 'A.', category: 'maps', source: { type: 'registry', image: 'a/b:1' } } },
  };

  test('a category outside the taxonomy is added, replaced or refused', async () => {
    const added = await imported('a.yaml', manager, { addDomains: true });
    expect([added.entry().domain, added.added_domains]).toEqual(['maps', ['maps']]);
    expect((await imported('a.yaml', manager)).entry().domain).toBe('code');
    expect((await imported('a.yaml', manager, { domain: undefined })).refused[0].reason).toContain('--add-domains');
  });

  test('a flag does not override the file, and only what is missing is asked for', async () => {
    const ask = async (missing) => (missing.join() === 'safetyLevel' ? { safetyLevel: 'high' } : {});
    const { entry: read } = await imported('server.json', record({ status: 'deprecated' }), {
      safetyLevel: undefined,
      ask,
    });
    expect(read()).toMatchObject({ status: 'deprecated', safety_level: 'high' });
  });

  test("the registry's own severities hold", async () => {
    const root = makeRegistry({}, { 'registry/config.yaml': { rules: { unpinned: 'error' } } });
    expect(await imported('a.json', client({ a: 'a', b: 'b@1.0.0' }), { root })).toMatchObject({
      imported: ['b'],
      refused: [{}],
    });
  });
});

describe('credentials', () => {
  const SECRET = 'tr0ub4dor-3';
  const RANDOM = 'k7Qz'.repeat(6);
  const command = (fields) => ({ command: 'ledger', ...fields });

  test.each([
    ['a variable', command({ env: { DB_PASSWORD: SECRET } }), { env: { DB_PASSWORD: '${DB_PASSWORD}' } }],
    ['a token under any name', command({ env: { GH: TOKEN } }), { env: { GH: '${GH}' } }],
    [
      'a connection string',
      command({ env: { DB: `postgres://app:${SECRET}@db.example.com/a` } }),
      { env: { DB: '${DB}' } },
    ],
    [
      'JSON in a variable',
      command({ env: { HEADERS: `{"X-Api-Key": "${SECRET}"}` } }),
      { env: { HEADERS: '${HEADERS}' } },
    ],
    ['the value of a flag', command({ args: ['--api-key', SECRET] }), { args: ['--api-key', '${A_API_KEY}'] }],
    ['an attached value', command({ args: [`--token=${SECRET}`] }), { args: ['--token=${A_TOKEN}'] }],
    [
      'a header in an argument',
      command({ args: ['--header', `Authorization: Bearer ${SECRET}`] }),
      { args: ['--header', 'Authorization: Bearer ${A_AUTHORIZATION}'] },
    ],
    [
      'an option of docker',
      { command: 'docker', args: ['run', '-e', `API_KEY=${SECRET}`, 'a/b:1'] },
      { env: { API_KEY: '${API_KEY}' } },
    ],
    [
      'a header',
      { url: 'https://example.com', headers: { Authorization: `Bearer ${SECRET}` } },
      { headers: { Authorization: 'Bearer ${A_TOKEN}' } },
    ],
    [
      'a query',
      { url: `https://example.com/mcp?apiKey=${SECRET}&v=1` },
      { url: 'https://example.com/mcp?apiKey=${A_API_KEY}&v=1' },
    ],
    [
      'the default of a reference',
      command({ env: { API_KEY: `\${API_KEY:-${SECRET}}` } }),
      { env: { API_KEY: '${API_KEY}' } },
    ],
    [
      'an option inside a script',
      command({ args: ['-c', `ledger -v --password ${SECRET} && exit`] }),
      { args: ['-c', 'ledger -v --password ${A_PASSWORD} && exit'] },
    ],
    ['Pwd in a connection string', command({ env: { DB: `Server=db;Pwd=${SECRET};` } }), { env: { DB: '${DB}' } }],
    [
      'a name that only mentions a key',
      command({ env: { API_KEY_PROD: RANDOM } }),
      { env: { API_KEY_PROD: '${API_KEY_PROD}' } },
    ],
    ['the user of a URL', { url: `https://${RANDOM}@example.com/mcp` }, { url: 'https://${A_TOKEN}@example.com/mcp' }],
    ['an OAuth client', { url: 'https://example.com', oauth: { clientId: 'app', clientSecret: SECRET } }, {}],
  ])('%s becomes a secret input', async (_, server, source) => {
    const result = await imported('a.json', client({ a: server }));
    expect(result.entry().sources[0]).toMatchObject(source);
    expect(Object.values(result.entry().inputs)).toMatchObject([{ secret: true }]);
    expect(JSON.stringify([result, result.entry()])).not.toMatch(new RegExp(`${SECRET}|${TOKEN}|${RANDOM}`));
  });

  test('a number is read as the text that was meant, and is not shown if it is a credential', async () => {
    const result = await imported(
      'a.json',
      '{ "mcpServers": { "a": { "command": "a", "env": { "V": 1.10, "PIN_SECRET": 908172 } } } }',
    );
    expect(result.entry().sources[0].env).toEqual({ V: '1.10', PIN_SECRET: '${PIN_SECRET}' });
    expect(JSON.stringify(result)).not.toContain('908172');
  });

  test('ordinary values stay', async () => {
    const server = command({
      args: ['--no-token', 'serve'],
      env: {
        MAX_TOKENS: '4096',
        USE_KEY: 'true',
        KEY_VAULT: 'finance-vault-2024',
        KEY_PATH: `/keys/${RANDOM}`,
        AUTH_CLIENT_ID: RANDOM,
        PWD: '/srv',
      },
    });
    expect((await imported('a.json', client({ a: server }))).entry().sources).toEqual([{ type: 'command', ...server }]);
  });

  test('a refusal does not repeat one', async () => {
    const result = await imported(
      'a.json',
      client({ a: { url: `ftp://example.com/?key=${SECRET}` }, b: command({ port: 1, env: { KEY: SECRET } }) }),
    );
    expect(result.refused).toHaveLength(2);
    expect(JSON.stringify(result)).not.toContain(SECRET);
  });
});

describe('a later import', () => {
  const CURATED = `# Reviewed by the finance team.
name:   Company ledger
description: Our own words.
domain: finance
status: active
safety_level: high # it can post entries
version: 1.4.0
official_name: com.example/ledger
inputs:
  # Ask the platform team for one.
  LEDGER_KEY: { secret: true, description: Ours. }

# Pinned after review.
sources:
  - type: npm
    package: '@example/ledger'
    version: 1.4.0 # checked
    env:
      LEDGER_KEY: \${LEDGER_KEY}
    x-ticket: 12
  # For development.
  - type: command
    command: ledger

# The end.
x-owner: finance
`;
  const release = (version, names = ['LEDGER_KEY']) =>
    record({
      version,
      packages: [npmPackage({ version, environmentVariables: names.map((name) => ({ name, isRequired: true })) })],
    });

  test('of the same or an older version changes nothing, and needs no flags', async () => {
    const root = makeRegistry({ ledger: CURATED });
    for (const version of ['1.4.0', '1.3.0']) {
      expect(await importFiles([saved('server.json', release(version))], { root })).toMatchObject({
        imported: [],
        unchanged: ['ledger'],
      });
    }
    expect(readFile(root, FILE)).toBe(CURATED);
  });

  test.each([
    ['as it is', (text) => text],
    ['with a BOM and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ])('of a newer version changes only the versions, in a file saved %s', async (_, save) => {
    const root = makeRegistry({ ledger: save(CURATED) });
    const { updated, said } = await imported('server.json', release('1.10.0'), { root });
    expect(updated).toEqual(['ledger']);
    expect(readFile(root, FILE)).toBe(save(CURATED.replaceAll('1.4.0', '1.10.0')));
    expect(said('kept')).toContain('"description" stays as the entry has it');
  });

  test("of the same version keeps the curator's edit to a source, and says so", async () => {
    const edited = CURATED.replace('    x-ticket', '    args: [--read-only]\n    x-ticket');
    const root = makeRegistry({ ledger: edited });
    const { unchanged, said } = await imported('server.json', release('1.4.0'), { root });
    expect([unchanged, readFile(root, FILE)]).toEqual([['ledger'], edited]);
    expect(said('kept')).toContain('the entry is at 1.4.0 already, so its sources stay as they are');
  });

  test.each(['yaml', 'json'])('adds and removes the inputs of the sources in server.%s', async (extension) => {
    const { entry: first } = await imported('server.json', release('1.4.0'));
    const file = `registry/servers/ledger/server.${extension}`;
    const root = makeRegistry({}, { [file]: first() });
    await imported('server.json', release('2.0.0', ['REGION']), { root });
    expect(readFile(root, file)).toContain('${REGION}');
    expect(readFile(root, file)).not.toContain('LEDGER_KEY');
  });

  test("of a client's file updates the entry that has the same package", async () => {
    const root = makeRegistry({ ledger: entry() });
    const { entry: read } = await imported('a.json', client({ ledger: '@example/ledger@2.0.0' }), { root });
    expect(read()).toEqual(entry({ sources: [{ type: 'npm', package: '@example/ledger', version: '2.0.0' }] }));
  });

  const npx = (...args) => ({ command: 'npx', args: ['-y', ...args] });
  const again = async (first, second) => {
    const { root } = await imported('a.json', client({ ledger: first }));
    const before = readFile(root, FILE);
    const result = await imported('a.json', client({ ledger: second }), { root });
    return { ...result, isUntouched: readFile(root, FILE) === before };
  };

  test.each([
    ['PyPI package', { command: 'uvx', args: ['my_ledger==1.0'] }, { command: 'uvx', args: ['My-Ledger==2.0'] }],
    [
      'image',
      { command: 'docker', args: ['run', '-i', '--rm', 'ledger:1'] },
      { command: 'docker', args: ['run', '-i', '--rm', 'docker.io/library/ledger:2'] },
    ],
  ])('of another spelling of its %s updates the entry', async (_, first, second) => {
    expect(await again(first, second)).toMatchObject({ isUntouched: false, refused: [] });
  });

  test.each([
    ['another path of the host', { url: 'https://example.com/ann/mcp' }, { url: 'https://example.com/bob/mcp' }],
    ['a bridge to another host', npx('bridge', 'https://a.example.com'), npx('bridge', 'https://b.example.com')],
    ['a runner of another package', npx('runner', 'run', '@ann/a'), npx('runner', 'run', '@bob/b')],
    ['another script', { command: 'uv', args: ['run', 'a.py'] }, { command: 'uv', args: ['run', 'b.py'] }],
    ['another folder', { command: 'node', args: ['a.js'], cwd: '/a' }, { command: 'node', args: ['a.js'], cwd: '/b' }],
  ])('of %s is refused as unrelated', async (_, first, second) => {
    expect(await again(first, second)).toMatchObject({
      isUntouched: true,
      refused: [{ reason: expect.stringContaining('unrelated') }],
    });
  });

  test('follows a remote to its next version and transport', async () => {
    const { updated } = await again({ url: 'https://example.com/v1/sse' }, { url: 'https://example.com/v2/mcp' });
    expect(updated).toEqual(['ledger']);
  });

  test.each(['ledger', 'ledger@latest', 'ledger@1.9.0'])('of %s leaves a pinned source alone', async (spec) => {
    const result = await again(npx('ledger@1.10.0', '--read-only'), npx(spec));
    expect(result).toMatchObject({ isUntouched: true, unchanged: ['ledger'] });
    expect(result.said('kept')).toEqual([expect.stringContaining('pinned at 1.10.0')]);
  });

  test('names the fields of a source that it replaces', async () => {
    const { said } = await again(npx('ledger@1.0.0', '--read-only'), npx('ledger@2.0.0'));
    expect(said('dropped')).toEqual(['the entry\'s "args" in its npm source gives way to the file']);
  });
});

describe('writing', () => {
  test('a dry run writes nothing', async () => {
    const result = await imported('a.json', client({ a: 'a' }), { dryRun: true, domain: 'maps', addDomains: true });
    expect(result).toMatchObject({ imported: ['a'], added_domains: ['maps'] });
    expect(readdirSync(join(result.root, 'registry'))).toEqual([]);
    expect(readFile(result.root, 'domains_taxonomy.json')).not.toContain('maps');
  });

  test('an empty folder and what a killed import left are no obstacle', async () => {
    const root = makeRegistry({}, { '.roster-import/a/server.yaml': 'name: [' });
    mkdirSync(join(root, 'registry/servers/b'), { recursive: true });
    expect((await imported('a.json', client({ a: 'a', b: 'b' }), { root })).imported).toEqual(['a', 'b']);
    expect(existsSync(join(root, '.roster-import'))).toBe(false);
  });

  test('nothing is written through a link that leaves the registry', async () => {
    const [root, outside] = [makeRegistry({ other: entry() }), scratch()];
    symlinkSync(outside, join(root, 'registry/servers/a'));
    const { refused } = await importFiles([saved('a.json', client({ a: 'a' }))], { root, ...DECISIONS });
    expect(refused).toHaveLength(1);
    expect(readdirSync(outside)).toEqual([]);
  });
});
