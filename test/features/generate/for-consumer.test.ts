import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadRegistryCatalog } from '../../../scripts/index.ts';
import { PROJECT, roster } from '../../support/cli.ts';
import { FULL_REGISTRY } from '../../support/full-registry.ts';
import { makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';
import { httpServer } from '../../support/upstream.ts';

const published = () => loadRegistryCatalog({ root: makeRegistry({}, FULL_REGISTRY) });
const generate = (catalog, out, ...more) => roster(['generate', '--catalog', catalog, '--out', out, ...more]);

const PROGRAM = `import { type Catalog, catalog, type ToolInput } from './roster/index.js';
const typed: Catalog = catalog;
const post: ToolInput<'ledger.post'> = { amount: { cents: 1 } };
// @ts-expect-error
catalog.servers.filter(({ status }) => status === 'production');
console.log(typed.servers.map(({ id }) => id).join());
`;

test('a project with no checkout compiles and runs against the catalog at a URL, with no cast', async () => {
  const text = JSON.stringify(published());
  const { origin } = await httpServer((_, response) => response.end(text));
  const compilerOptions = { strict: true, module: 'nodenext', resolveJsonModule: true, types: [] };
  const app = writeTree(scratch(), {
    'package.json': { type: 'module' },
    'tsconfig.json': { compilerOptions: { ...compilerOptions, rootDir: 'src', outDir: 'dist' } },
    'src/main.ts': PROGRAM,
  });
  expect(await generate(`${origin}/catalog.json`, join(app, 'src/roster'))).toMatchObject({ code: 0 });
  const node = (file) => execFileSync(process.execPath, [file], { cwd: app, encoding: 'utf8' });
  node(join(PROJECT, 'node_modules/typescript/bin/tsc'));
  expect(node('dist/main.js')).toBe('ledger,vault\n');
});

test('--check fails once the catalog has moved on, and other files in the folder are left alone', async () => {
  const catalog = published();
  const app = writeTree(scratch(), { 'published.json': catalog, 'own.ts': 'mine' });
  const file = join(app, 'published.json');
  expect(await generate(file, app)).toMatchObject({ code: 0, stderr: '' });
  expect(await generate(file, app, '--check')).toMatchObject({ code: 0 });
  writeTree(app, { 'published.json': { ...catalog, tools: [] } });
  const stale = { code: 1, stdout: expect.stringContaining('tools.ts is stale') };
  expect(await generate(file, app, '--check')).toMatchObject(stale);
  expect(readFile(app, 'tools.ts')).toContain('ledger.post');
  await generate(file, app);
  expect(readFile(app, 'tools.ts')).not.toContain('ledger.post');
  expect(readFile(app, 'own.ts')).toBe('mine');
});

test.each(['index.ts', 'catalog.json'])("a project's own %s is never replaced", async (name) => {
  const app = writeTree(scratch(), { 'published.json': published(), [`src/${name}`]: '{}' });
  const refusal = { code: 1, stderr: expect.stringContaining(`${name} was not written by generate`) };
  expect(await generate(join(app, 'published.json'), join(app, 'src'))).toMatchObject(refusal);
  expect(readdirSync(join(app, 'src'))).toEqual([name]);
});

test('--catalog needs --out', async () => {
  const result = await roster(['generate', '--catalog', 'catalog.json']);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('--out') });
});
