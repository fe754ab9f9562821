import { existsSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeSiteFolder } from '../../../scripts/features/site/folder.ts';
import { roster } from '../../support/cli.ts';
import { entry, makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';

const site = (root, out, ...args) => roster(['site', '--root', root, '--out', out, ...args]);
const filesOf = (texts) => new Map(Object.entries(texts).map(([path, text]) => [path, () => text]));

test('a second run removes what is gone, and keeps what was put beside the site', async () => {
  const [root, out] = [makeRegistry({ ledger: entry(), wiki: entry() }), writeTree(scratch(), { '.git/HEAD': 'main' })];
  expect((await site(root, out)).code).toBe(0);
  expect(readdirSync(join(out, 'servers'))).toEqual(['ledger', 'wiki']);
  writeTree(out, { CNAME: 'mcp.example.com', 'extra/page.html': 'mine' });
  rmSync(join(root, 'registry/servers/wiki'), { recursive: true });

  expect((await site(root, out, '--host', 'cloudflare')).code).toBe(0);
  expect(readdirSync(join(out, 'servers'))).toEqual(['ledger']);
  expect(readdirSync(out)).not.toContain('.nojekyll');
  expect(['CNAME', 'extra/page.html', '.git/HEAD'].map((file) => readFile(out, file))).toEqual([
    'mcp.example.com',
    'mine',
    'main',
  ]);
});

test("a folder that it did not write is refused and left as it was, and so are a file and the registry's folders", async () => {
  const root = makeRegistry({ ledger: entry() }, { 'www/index.html': 'mine' });
  const before = readdirSync(root, { recursive: true });
  for (const out of ['www', '.', 'www/index.html', 'registry/site', 'generated']) {
    const { code, stderr } = await site(root, join(root, out));
    expect([code, stderr]).toEqual([2, expect.stringContaining('--out')]);
  }
  expect(readdirSync(root, { recursive: true })).toEqual(before);
  expect(readFile(root, 'www/index.html')).toBe('mine');
});

test('a registry with errors leaves no folder behind', async () => {
  const root = makeRegistry({ ledger: entry({ domain: 'nowhere' }) });
  expect((await site(root, join(root, '_site'))).code).toBe(1);
  expect(existsSync(join(root, '_site'))).toBe(false);
});

test("a file of the user's is not replaced when the site comes to need its name", () => {
  const out = scratch();
  writeSiteFolder(out, filesOf({ 'index.html': 'old' }));
  writeTree(out, { _headers: 'mine' });
  expect(() => writeSiteFolder(out, filesOf({ 'index.html': 'new', _headers: 'ours' }))).toThrow('holds _headers');
  expect([readFile(out, 'index.html'), readFile(out, '_headers')]).toEqual(['old', 'mine']);
});

test('neither an edited marker nor a link reaches outside the folder', () => {
  const parent = writeTree(scratch(), {
    'other/file': 'mine',
    'out/.mcp-roster-site': '..\r\n../other\r\nservers\r\n',
  });
  symlinkSync(join(parent, 'other'), join(parent, 'out/servers'), 'junction');
  writeSiteFolder(join(parent, 'out'), filesOf({ 'servers/file': 'ours' }));
  expect([readFile(parent, 'other/file'), readFile(parent, 'out/servers/file')]).toEqual(['mine', 'ours']);
});

test('a write that fails leaves the old site whole', () => {
  const out = scratch();
  writeSiteFolder(out, filesOf({ 'index.html': 'old' }));
  expect(() => writeSiteFolder(out, filesOf({ 'index.html': 'new', ['x'.repeat(300)]: '' }))).toThrow('cannot write');
  expect(readdirSync(out)).toEqual(['.mcp-roster-site', 'index.html']);
  expect(readFile(out, 'index.html')).toBe('old');
});

test('the run after a killed one recovers', () => {
  const out = scratch();
  writeSiteFolder(out, filesOf({ 'index.html': 'old', 'servers/a': 'old' }));
  writeTree(out, { '.mcp-roster-work/new/index.html': 'half' });
  renameSync(join(out, 'servers'), join(out, '.mcp-roster-work/old-servers'));
  writeSiteFolder(out, filesOf({ 'index.html': 'new', 'servers/a': 'new' }));
  expect(readdirSync(out)).toEqual(['.mcp-roster-site', 'index.html', 'servers']);
  expect([readFile(out, 'index.html'), readFile(out, 'servers/a')]).toEqual(['new', 'new']);
});
