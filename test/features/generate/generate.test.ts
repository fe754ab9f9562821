import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { describe, expect, test } from 'vitest';
import catalogSchema from '../../../schemas/format/catalog.schema.json' with { type: 'json' };
import { generate, loadRegistryCatalog } from '../../../scripts/index.ts';
import { git, roster } from '../../support/cli.ts';
import { FULL_REGISTRY } from '../../support/full-registry.ts';
import { entry, makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';
import { typeErrors } from '../../support/typescript.ts';

const run = (root, ...args) => roster(['generate', '--root', root, ...args]);
const snapshot = (root) =>
  Object.fromEntries(readdirSync(join(root, 'generated')).map((name) => [name, readFile(root, 'generated', name)]));

describe('the catalog', () => {
  const catalog = () => loadRegistryCatalog({ root: makeRegistry({}, FULL_REGISTRY) });

  test('is valid against the published schema, and is assignable to its generated type', async () => {
    const root = makeRegistry(
      {},
      {
        ...FULL_REGISTRY,
        'registry/servers/ledger/server.yaml': {
          ...FULL_REGISTRY['registry/servers/ledger/server.yaml'],
          'x-team': undefined,
        },
      },
    );
    await generate({ root });
    const text = readFile(root, 'generated/catalog.json');
    const isCatalog = new Ajv().compile(catalogSchema);
    expect(isCatalog(JSON.parse(text)) || isCatalog.errors).toBe(true);
    writeTree(root, {
      'use.ts': `import type { Catalog } from './generated/types.ts';\nexport const catalog: Catalog = ${text};`,
    });
    expect(typeErrors(root, 'use.ts')).toBe('');
  });

  test('fills in defaults, passes x- keys through, and says null for what a format cannot', () => {
    const { name, version, servers } = catalog();
    expect([name, version]).toEqual(['Café servers', '2.3.4']);
    expect(servers[0]).toMatchObject({
      id: 'ledger',
      'x-team': { cost_centre: 7 },
      startup_timeout: 30,
      inputs: { TOKEN: { secret: true, required: true, multiple: false } },
    });
    expect(servers[0].sources[0].transport).toBe('streamable-http');
    expect(servers[0]).not.toHaveProperty('tools');
    expect(servers[1]).toMatchObject({
      id: 'vault',
      domain: 'code',
      status: null,
      safety_level: null,
      auth: null,
      startup_timeout: 45,
    });
  });

  test('merges declared and locked tools by listed name', () => {
    const tools = Object.fromEntries(catalog().tools.map((tool) => [tool.id, tool]));
    expect(Object.keys(tools)).toEqual(['books.audit', 'ledger.post', 'ledger.read', 'rates.today']);
    expect(tools['ledger.post']).toMatchObject({
      name: 'Locked post',
      description: 'Posts one entry.',
      safety_level: 'restricted',
      status: 'active',
      auth_required: true,
      auth_type: 'oauth',
      mcp_server_path: 'servers/ledger',
      input_schema: { required: ['amount'] },
      output_schema: { properties: { done: { type: 'boolean' } } },
      annotations: { readOnlyHint: false },
    });
    expect(tools['ledger.read']).toMatchObject({ description: 'As listed.', safety_level: 'high', tags: ['books'] });
    expect(tools['books.audit']).toMatchObject({
      server: 'ledger',
      listed_name: 'audit',
      name: 'Listed',
      auth_required: false,
      input_schema: { required: ['id'] },
    });
    expect(tools['rates.today']).toMatchObject({ server: null, listed_name: null, digest: null, input_schema: null });
  });

  test('bundles other files, so that a schema works with nothing beside it', () => {
    const accepts = new Ajv2020().compile(catalog().tools.find(({ id }) => id === 'ledger.post').input_schema);
    expect(accepts({ amount: { cents: 1, currency: 'EUR' }, lines: [{ amount: { cents: 2 } }] })).toBe(true);
    expect(accepts({ amount: { cents: 1, currency: 'GBP' } })).toBe(false);
    expect(accepts({ amount: { cents: 1 }, lines: [{ amount: {} }] })).toBe(false);
  });
});

describe('generate', () => {
  test('--check names stale, missing and stray files, and writes nothing', async () => {
    const root = makeRegistry({ ledger: entry() });
    expect((await run(root)).code).toBe(0);
    expect(await run(root, '--check')).toMatchObject({ code: 0, stdout: 'generated/ is up to date.\n' });
    rmSync(join(root, 'generated/tools.ts'));
    const before = snapshot(writeTree(root, { 'generated/catalog.json': '{}', 'generated/old.ts': '' }));
    const { code, stdout } = await run(root, '--check');
    expect(code).toBe(1);
    expect(stdout.trimEnd().split('\n')).toEqual([
      'generated/catalog.json is stale: run npm run generate',
      'generated/tools.ts is missing: run npm run generate',
      'generated/old.ts is a stray file: move or delete it',
    ]);
    expect(snapshot(root)).toEqual(before);
  });

  test('an invalid registry leaves the old files untouched', async () => {
    const root = makeRegistry({ ledger: entry() });
    await generate({ root });
    const before = snapshot(root);
    writeTree(root, { 'registry/servers/wiki/server.yaml': entry({ domain: 'weather' }) });
    expect(await run(root)).toMatchObject({ code: 1, stderr: expect.stringContaining('wiki/server.yaml:3:9') });
    expect(snapshot(root)).toEqual(before);
  });

  test('never writes through a link in generated/', async () => {
    const elsewhere = writeTree(scratch(), { profile: 'mine' });
    const root = makeRegistry({ ledger: entry() }, { 'generated/types.ts': '' });
    symlinkSync(join(elsewhere, 'profile'), join(root, 'generated/catalog.json'));
    await generate({ root });
    expect(readFile(elsewhere, 'profile')).toBe('mine');
    expect(await generate({ root, check: true })).toEqual([]);
  });

  test("CATALOG.md keeps an entry's text as text", async () => {
    const root = makeRegistry({ ledger: entry({ description: 'a | b\n<img src=x> [c](https://example.com) `d`' }) });
    await generate({ root });
    expect(readFile(root, 'generated/CATALOG.md')).toContain(
      '| a \\| b \\<img src=x\\> \\[c\\](https\\://example.com) \\`d\\` |\n',
    );
  });
});

describe('in git', () => {
  const withTool = (id) =>
    entry({ name: id, tools: { post: { description: 'Posts.', input_schema: 'schemas/post.json' } } });
  const commit = async (root, message) => {
    await generate({ root });
    git(root, 'add', '-A');
    git(root, 'commit', '-m', message);
  };
  const repository = async () => {
    const root = makeRegistry(
      { bravo: withTool('bravo'), mike: withTool('mike'), xray: withTool('xray') },
      { 'schemas/post.json': { type: 'object', properties: { id: { type: 'string' } } } },
    );
    git(root, 'init');
    await commit(root, 'Start');
    return root;
  };

  test.each([
    ['delta', 'papa'],
    ['alpha', 'zulu'],
    ['papa', 'zulu'],
  ])('branches that add %s and %s merge into what generate would write', async (...ids) => {
    const root = await repository();
    for (const id of ids) {
      git(root, 'checkout', '-b', id, 'main');
      await commit(writeTree(root, { [`registry/servers/${id}/server.yaml`]: withTool(id) }), `Add ${id}`);
    }
    git(root, 'merge', '--no-edit', ids[0]);
    expect((await run(root, '--check')).code).toBe(0);
    expect(JSON.parse(readFile(root, 'generated/catalog.json')).servers).toHaveLength(5);
  });

  test('--check passes on a checkout with CRLF', async () => {
    const clone = scratch();
    git(clone, 'clone', '--config', 'core.autocrlf=true', await repository(), '.');
    expect(readFile(clone, 'generated/catalog.json')).toContain('\r\n');
    expect((await run(clone, '--check')).code).toBe(0);
  });
});
