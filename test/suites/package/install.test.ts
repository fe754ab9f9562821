import { existsSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { git, PROJECT } from '../../support/cli.ts';
import { committed } from '../../support/git.ts';
import { proxyTo } from '../../support/proxy.ts';
import { entry, makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';
import { copyProject, devTool, run } from './shell.ts';

// Installing from git builds the package, with all its dev dependencies.
const timeout = 900_000;
const { version } = JSON.parse(readFile(PROJECT, 'package.json'));
const work = mkdtempSync(join(tmpdir(), 'roster-package-'));
const source = join(work, 'source');
const tarball = join(work, `mcp-roster-${version}.tgz`);
afterAll(() => rmSync(work, { recursive: true, force: true }));

// Packing rebuilds dist/, so it is done in a copy of the work tree.
beforeAll(async () => {
  copyProject(source);
  symlinkSync(join(PROJECT, 'node_modules'), join(source, 'node_modules'));
  await run(source, 'npm', 'pack', '--pack-destination', work);
});

test('publint has no complaint', async () => {
  expect(await run(work, devTool('publint'), '--strict', '--level', 'warning', tarball)).toContain('All good');
});

test("this repository's workflows pass actionlint and zizmor", async () => {
  expect(await run(source, 'zizmor', '--offline', '.github/workflows')).toContain('No findings');
  expect(await run(source, 'actionlint')).toBe('');
});

const BUNDLED_APP = `
import * as roster from 'mcp-roster';

async function main(root, broken, proxy) {
  Object.assign(process.env, { https_proxy: proxy, no_proxy: '' });
  const written = await roster.generate({ root });
  const catalog = await roster.loadCatalog(root + '/generated/catalog.json');
  const [server] = roster.createSearch(catalog)('ledger');
  console.log(JSON.stringify({
    written: written.length,
    servers: (await roster.loadRegistryCatalog({ root })).servers.length,
    plan: roster.planLaunch(server, roster.chooseSource(server)),
    diagnostics: roster.validate({ root: broken }).diagnostics,
    download: await roster.loadCatalog('https://catalog.example.test/catalog.json').catch((error) => error.message),
  }));
}
main(...process.argv.slice(2));
`;

test("the library works inside an app's ESM or CommonJS bundle, with no package on disk", { timeout }, async () => {
  const app = writeTree(scratch(), { 'package.json': { private: true }, 'main.mjs': BUNDLED_APP });
  await run(app, 'npm', 'install', tarball);
  const deployed = scratch();
  const bundles = { esm: join(deployed, 'app.mjs'), cjs: join(deployed, 'app.cjs') };
  for (const [format, outfile] of Object.entries(bundles)) {
    const options = { entryPoints: [join(app, 'main.mjs')], bundle: true, platform: 'node', format, outfile };
    expect(buildSync(options).warnings).toEqual([]);
  }
  rmSync(app, { recursive: true });

  const proxy = await proxyTo({});
  const tools = { post: { description: 'Posts an entry.', input_schema: 'schemas/post.json' } };
  const schema = { type: 'object', properties: { amount: { type: 'number' } } };
  const broken = makeRegistry({ ledger: entry({ status: 'actve' }) }, { 'registry/tools_registry.json': '{"a": 1,}' });
  for (const bundle of Object.values(bundles)) {
    const root = makeRegistry({ ledger: entry({ tools }) }, { 'schemas/post.json': schema });
    const printed = JSON.parse(await run(deployed, process.execPath, bundle, root, broken, proxy.origin));
    expect(printed.download).toContain('Proxy response (502)');
    expect(printed).toMatchObject({ written: 5, servers: 1, plan: { command: ['npx'] } });
    expect(printed.diagnostics).toMatchObject([
      { file: 'registry/servers/ledger/server.yaml', line: 4, hint: expect.stringContaining('active') },
      { file: 'registry/tools_registry.json', rule: 'syntax' },
    ]);
    expect(readFile(root, 'generated/tools.ts')).toContain('amount?: number');
    expect(readFile(root, 'generated/types.ts')).toContain('export interface ServerEntry');
  }
});

test('installing it brings at most 100 packages', () => {
  const { packages } = JSON.parse(readFile(PROJECT, 'package-lock.json'));
  expect(Object.keys(packages).filter((path) => !packages[path].dev).length).toBeLessThanOrEqual(100);
});

test('with source maps on, a stack trace names the source file', async () => {
  const script = `import { chooseSource } from './dist/index.js'; chooseSource(null)`;
  const failure = run(source, process.execPath, '--enable-source-maps', '--input-type=module', '--eval', script);
  await expect(failure).rejects.toThrow(/scripts.model.platform\.ts:\d+/);
});

test("the README's lines compile strictly and call the real memory server", { timeout }, async () => {
  const blockOf = (page, index) => [...readFile(PROJECT, page).matchAll(/```ts\n(.*?)```/gs)][index][1];
  const lines = blockOf('README.md', 0);
  const app = writeTree(scratch(), {
    'package.json': { type: 'module', private: true },
    'main.ts': lines,
    'files.ts': blockOf('docs/calling.md', 0),
    'gateway.ts': blockOf('docs/calling.md', 1),
    'wrong-id.ts': lines.replace('search_nodes', 'serach_nodes'),
    'wrong-argument.ts': lines.replace('query', 'qeury'),
  });
  await run(app, 'npm', 'install', tarball);
  const compile = (...files) => run(app, devTool('tsc'), '--strict', '--module', 'nodenext', ...files);
  await compile('main.ts', 'files.ts', 'gateway.ts');
  expect(await run(app, process.execPath, 'main.js')).toBe('{ entities: [], relations: [] }\n');
  await expect(compile('wrong-id.ts')).rejects.toThrow(/wrong-id.ts\(4.*serach_nodes/);
  await expect(compile('wrong-argument.ts')).rejects.toThrow(/wrong-argument.ts\(4.*qeury/);
});

const CONSUMER = `
import { type Catalog, chooseSource, createSearch, findServer, loadCatalog, planLaunch } from 'mcp-roster';
import { catalog as typed, type ToolInput } from 'mcp-roster/catalog';
import shipped from 'mcp-roster/catalog.json' with { type: 'json' };
import schema from 'mcp-roster/schemas/server.schema.json' with { type: 'json' };
import type { ServerId } from 'mcp-roster/tools';
import type { ServerEntry } from 'mcp-roster/types';

const id: ServerId = 'memory';
// @ts-expect-error ids are a closed set
const unknownId: ServerId = 'no-such-server';
// @ts-expect-error so are statuses
const unknownStatus: ServerEntry['status'] = 'production';

const catalog: Catalog = await loadCatalog('node_modules/mcp-roster/generated/catalog.json');
// @ts-expect-error and a tool's arguments
const misspelt: ToolInput<'memory.search_nodes'> = { qeury: 'a' };
const server = findServer(typed, id)!;
const plan = planLaunch(server, chooseSource(server, { type: 'npm' }));
console.log(JSON.stringify({ version: shipped.version, required: schema.required, plan, search: typeof createSearch(catalog) }));
`;

describe.each([
  ['a packed tarball', tarball],
  ['a git URL', `git+${pathToFileURL(source)}`],
])('installed from %s', { timeout }, (_, spec) => {
  test('the executable, the library, its types and the catalog work', async () => {
    const compilerOptions = { strict: true, module: 'nodenext', target: 'es2022', resolveJsonModule: true, types: [] };
    const app = writeTree(scratch(), {
      'package.json': { type: 'module', private: true },
      'tsconfig.json': { compilerOptions, files: ['main.ts'] },
      'main.ts': CONSUMER,
    });
    await run(app, 'npm', 'install', spec);
    const executable = join(app, 'node_modules/.bin/mcp-roster');
    expect(await run(app, executable, '--version')).toBe(`${version}\n`);
    expect(await run(app, executable, 'search', 'memory', '--catalog', 'builtin')).toContain('memory');

    await run(app, devTool('tsc'));
    const printed = JSON.parse(await run(app, process.execPath, 'main.js'));
    expect(printed).toMatchObject({ version, required: expect.arrayContaining(['name']), search: 'function' });
    expect(JSON.stringify(printed.plan)).toContain('@modelcontextprotocol/server-memory@');
  });

  test('a new user gets from an empty folder to a site, and a fresh clone of it installs', async () => {
    const home = writeTree(scratch(), {
      'mcp.json': { mcpServers: { ledger: { command: 'npx', args: ['-y', '@example/ledger-mcp@1.4.0'] } } },
    });
    await run(home, 'npm', 'exec', '--yes', `--package=${spec}`, '--', 'mcp-roster', 'init', 'our-registry');
    const root = join(home, 'our-registry');
    const roster = (line, ...more) => run(root, 'npm', 'run', '-s', 'roster', '--', ...line.split(' '), ...more);
    const values = '--domain general --status active --safety-level medium';
    await run(root, 'npm', 'install');
    await roster(`import ../mcp.json ${values}`);
    await roster(
      `add wiki ${values} --url https://wiki.example.com/mcp --auth oauth --description`,
      'Searches the wiki.',
    );
    await run(root, 'npm', 'run', 'validate');
    await run(root, 'npm', 'run', 'generate');
    await roster('site --out site');
    expect(JSON.parse(readFile(root, 'site/catalog.json')).servers.map(({ id }) => id)).toEqual([
      'example',
      'ledger',
      'wiki',
    ]);
    expect(await run(committed(root), 'actionlint')).toBe('');

    // As on a runner, where only what was committed exists.
    const clone = scratch();
    git(clone, 'clone', root, '.');
    rmSync(home, { recursive: true });
    await run(clone, 'npm', 'ci');
    await run(clone, 'npm', 'run', 'generate', '--', '--check');
    const checked = await run(clone, 'npm', 'run', '-s', 'check', '--', '--no-probe', '--format', 'json');
    expect(JSON.parse(checked).ok).toBe(true);
    writeTree(clone, { '.changeset/wiki.md': '---\nour-registry: minor\n---\n\nAdd the wiki.\n' });
    await run(clone, 'npm', 'run', 'release:version');
    for (const file of ['generated/catalog.json', 'package-lock.json'])
      expect(JSON.parse(readFile(clone, file)).version).toBe('0.2.0');

    // The copy that a registry keeps can start another.
    await run(clone, 'npm', 'run', 'roster', '--', 'init', join(home, 'second'));
    expect(existsSync(join(home, `second/vendor/mcp-roster-${version}.tgz`))).toBe(true);
  });
});
