import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { markdownDiff } from '../../../scripts/features/diff/report.ts';
import { git, roster } from '../../support/cli.ts';
import { committed } from '../../support/git.ts';
import { entry, makeRegistry, readFile, writeTree } from '../../support/registry.ts';

const PACKAGE = { name: '@example/registry', version: '1.2.0' };
const MAJOR = '---\n"@example/registry": major\n---\n\nWiki is gone.\n';

function repository(files = {}) {
  const root = committed(makeRegistry({ ledger: entry(), wiki: entry() }, { 'package.json': PACKAGE, ...files }));
  git(root, 'switch', '--create', 'topic');
  return {
    root,
    diff: (...args) => roster(['diff', '--base', 'main', ...args], { cwd: root }),
    edit: (fields) => writeTree(root, { 'registry/servers/ledger/server.yaml': entry(fields) }),
    removeWiki: () => rmSync(join(root, 'registry/servers/wiki'), { recursive: true }),
  };
}

test('prints each format, and fails only when --fail-on is met', async () => {
  const { diff, edit, removeWiki } = repository();
  expect(await diff('--fail-on', 'review')).toMatchObject({ code: 0, stdout: 'No changes.\n', stderr: '' });
  edit({ auth: { type: 'none' } });
  expect((await diff('--fail-on', 'breaking')).code).toBe(0);
  expect((await diff('--fail-on', 'review')).code).toBe(1);
  removeWiki();
  expect(await diff()).toMatchObject({
    code: 0,
    stdout: `Breaking (1)\n  wiki: the server was removed\n\nNeeds review (1)\n  ledger: auth is now {"type":"none"}\n\n2 changes: this is a major release.\n`,
  });
  const failed = await diff('--format', 'json', '--fail-on', 'breaking');
  expect(failed.code).toBe(1);
  expect(failed.json()).toEqual({
    bump: 'major',
    changes: [
      { class: 'breaking', server: 'wiki', message: 'the server was removed' },
      { class: 'review', server: 'ledger', message: 'auth is now {"type":"none"}' },
    ],
  });
});

test('a published catalog is a base too, with no git', async () => {
  const old = makeRegistry({ ledger: entry(), wiki: entry() });
  await roster(['generate', '--root', old]);
  const args = ['diff', '--base', join(old, 'generated/catalog.json'), '--format', 'json', '--root'];
  expect((await roster([...args, old])).json()).toEqual({ bump: 'none', changes: [] });
  expect((await roster([...args, makeRegistry({ ledger: entry() })])).json().bump).toBe('major');
});

test('a work tree or a published catalog that does not load is an error, never a removal', async () => {
  const { root, diff } = repository();
  const failure = (stderr, code = 1) => ({ code, stdout: '', stderr: expect.stringContaining(stderr) });
  writeTree(root, { 'registry/servers/wiki/server.yaml': 'name: [', 'cut.json': '{"servers": [' });
  expect(await diff()).toMatchObject(failure('the registry has 1 error'));
  writeTree(root, { 'registry/servers/wiki/server.yaml': entry() });
  expect(await diff('--base', 'cut.json')).toMatchObject(failure('cut.json has 1 error'));
  expect(await diff('--base', 'package.json')).toMatchObject(failure('is not a catalog'));
  expect(await diff('--base', 'mian')).toMatchObject(failure('there is no branch, tag or commit "mian"', 2));
});

test.each(['main', 'release.json'])('the ref %s wins over a file of that name', async (name) => {
  const { root, diff, removeWiki } = repository();
  git(root, 'branch', 'release.json');
  removeWiki();
  await roster(['generate', '--root', root]);
  writeTree(root, { [name]: readFile(root, 'generated/catalog.json') });
  expect(await diff('--base', name)).toMatchObject({
    stdout: expect.stringContaining('wiki: the server was removed'),
    stderr: `${name} is read as a git ref; for the file, write ./${name}\n`,
  });
  expect((await diff('--base', `./${name}`)).stdout).toBe('No changes.\n');
});

test('tools that changed in the same way are one line, and each is in the JSON', async () => {
  const names = Array.from({ length: 50 }, (_, index) => `get_${index}`);
  const tools = (ending) => ({
    tools: Object.fromEntries(names.map((name) => [name, { description: `Does ${name}.${ending(name)}` }])),
  });
  const { diff, edit } = repository({ 'registry/servers/ledger/server.yaml': entry(tools(() => '')) });
  edit(tools((name) => (name === 'get_31' ? ' Needs a scope, and your keys.' : ' Needs a scope.')));
  const [, folded, odd, end] = (await diff()).stdout.split('\n');
  expect(folded).toMatch(/^ {2}49 tools of ledger: description gained " Needs a scope\." \(get_0, .* and get_9\)$/);
  expect(odd).toMatch(/^ {2}ledger.get_31: .*and your keys/);
  expect(end).toBe('');
  expect((await diff('--format', 'markdown')).stdout.match(/^\| .*ledger/gm)).toHaveLength(2);
  const { changes } = (await diff('--format', 'json')).json();
  expect(changes.map(Object.keys)).toEqual(names.map(() => ['class', 'server', 'tool', 'message']));
});

test('a credential that a change takes out is not printed', async () => {
  const source = { type: 'npm', package: '@example/ledger', version: '1.4.0' };
  const env = { LEDGER_PASSWORD: 'q7Lw-92hd-Zk41', GITHUB_TOKEN: `ghp_${'a1B2c3'.repeat(6)}` };
  const { diff, edit } = repository({
    'registry/servers/ledger/server.yaml': entry({ sources: [{ ...source, env }] }),
  });
  edit({ sources: [source] });
  expect((await diff()).stdout).toContain('it was {"GITHUB_TOKEN":"********","LEDGER_PASSWORD":"********"}');
});

test('--changeset keeps one changeset for a branch, and writes none for no change', async () => {
  const { root, diff, edit, removeWiki } = repository();
  await diff('--changeset');
  expect(existsSync(join(root, '.changeset'))).toBe(false);
  edit({ notes: 'Slow.' });
  await diff('--changeset');
  removeWiki();
  expect((await diff('--changeset', '--require-changeset')).code).toBe(0);
  expect(readdirSync(join(root, '.changeset')).map((name) => readFile(root, '.changeset', name))).toEqual([
    '---\n"@example/registry": major\n---\n\nChanges to the catalog:\n\n- **Breaking:** wiki: the server was removed\n- ledger: notes is now "Slow."\n',
  ]);
});

test('--require-changeset wants a major changeset from this branch', async () => {
  const { root, diff, removeWiki } = repository({ '.changeset/earlier.md': MAJOR });
  const codeWith = async (text) => {
    writeTree(root, { '.changeset/mine.md': text });
    return (await diff('--require-changeset')).code;
  };
  expect((await diff('--require-changeset')).code).toBe(0);
  removeWiki();
  expect(await diff('--require-changeset')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('diff --base main --changeset'),
  });
  expect(await codeWith(MAJOR.replace('major', 'minor'))).toBe(1);
  expect(await codeWith(MAJOR.replace('@example/registry', 'other'))).toBe(1);
  expect(await codeWith(MAJOR)).toBe(0);
  expect(await codeWith(`\uFEFF${MAJOR.replaceAll('\n', '\r\n').replaceAll('"', "'")}`)).toBe(0);
});

test("an entry's text stays text in Markdown", async () => {
  const { diff, edit } = repository();
  edit({ notes: '| <img src=x>\n# [a](https://x.example) @team' });
  const { stdout } = await diff('--format', 'markdown');
  expect(stdout.split('\n').at(-2)).toBe(
    String.raw`| ledger | notes is now "\| \<img src=x\>\\n\# \[a\](https\://x.example) @<!-- -->team" |`,
  );
});

test('Markdown fits a job summary, and counts what it leaves out', () => {
  const changes = ['breaking', 'review', 'additive', 'cosmetic'].flatMap((kind) =>
    Array.from({ length: 5000 }, (_, n) => ({ class: kind, server: `s${n}`, message: 'é'.repeat(100) })),
  );
  const text = markdownDiff({ bump: 'major', changes });
  expect(Buffer.byteLength(text)).toBeLessThan(1024 * 1024);
  const left = [...text.matchAll(/And (\d+) more/g)].reduce((sum, [, count]) => sum + Number(count), 0);
  expect(text.match(/^\| s\d/gm).length + left).toBe(changes.length);
});
