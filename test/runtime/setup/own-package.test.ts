import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { roster } from '../../support/cli.ts';
import { scripted } from '../../support/probe.ts';
import { entry, makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';

const FOLDER = 'servers/notes';
const SOURCE = { type: 'command', command: 'node', args: ['main.mjs', ...scripted().args.slice(1)], cwd: FOLDER };
// A dependency in a folder, so that real npm can install it with no network.
const MANIFEST = {
  name: 'notes',
  dependencies: { words: 'file:../../words' },
  scripts: { postinstall: "node -e \"fs.appendFileSync('installs', 'x')\"" },
};
const { scripts: _scripts, ...LOCKED } = MANIFEST;
const lockOf = (packages) => ({ lockfileVersion: 3, packages });
const OWN_LOCK = lockOf({
  '': LOCKED,
  '../../words': {},
  'node_modules/words': { resolved: '../../words', link: true },
});

function registry(files = {}, fields = { sources: [SOURCE] }) {
  return makeRegistry(
    { notes: entry(fields) },
    {
      'words/package.json': { name: 'words' },
      'words/index.js': '',
      [`${FOLDER}/package.json`]: MANIFEST,
      [`${FOLDER}/package-lock.json`]: OWN_LOCK,
      [`${FOLDER}/main.mjs`]: `import 'words';\nawait import(${JSON.stringify(scripted().args[0])});`,
      ...files,
    },
  );
}
const run = (root, line) => roster(line.split(' '), { cwd: root, env: { ROSTER_HOME: scratch() } });
const probe = async (root) => (await run(root, 'probe notes --format json')).json().results[0];

test('run installs from the lockfile, and the probe then finds it installed', async () => {
  const root = registry();
  expect(await run(root, 'run notes')).toMatchObject({
    code: 0,
    stdout: '',
    stderr: expect.stringContaining('Installing'),
  });
  expect(await probe(root)).toMatchObject({ verdict: 'ok' });
  expect(readFile(root, FOLDER, 'installs')).toBe('x');
});

test("a workspace is installed from the root's lockfile, which stays as it is", async () => {
  const lock = lockOf({
    '': { workspaces: ['servers/*'] },
    'node_modules/notes': { resolved: FOLDER, link: true },
    'node_modules/words': { resolved: 'words', link: true },
    [FOLDER]: LOCKED,
    words: {},
  });
  const root = registry({
    'package.json': { workspaces: ['servers/*'] },
    'package-lock.json': lock,
    [`${FOLDER}/package-lock.json`]: null,
  });
  expect(await probe(root)).toMatchObject({ verdict: 'ok' });
  expect(existsSync(join(root, 'node_modules/words'))).toBe(true);
  expect(JSON.parse(readFile(root, 'package-lock.json'))).toEqual(lock);
});

test('an install whose script failed is not taken for done', async () => {
  const root = registry({
    [`${FOLDER}/package.json`]: { ...MANIFEST, scripts: { ...MANIFEST.scripts, prepare: 'exit 3' } },
  });
  expect(await probe(root)).toMatchObject({
    verdict: 'crashed',
    detail: expect.stringContaining('npm could not install'),
  });
  writeTree(root, { [`${FOLDER}/package.json`]: MANIFEST });
  expect(await probe(root)).toMatchObject({ verdict: 'ok' });
  expect(readFile(root, FOLDER, 'installs')).toBe('xx');
});

test.each([
  ['missing', null, 'servers/notes needs words, and has no lockfile to install from'],
  ['out of step', lockOf({ '': {} }), 'servers/notes/package-lock.json does not match servers/notes/package.json'],
])('a lockfile that is %s fails the probe, with the cure', async (_, lock, message) => {
  const { verdict, detail } = await probe(registry({ [`${FOLDER}/package-lock.json`]: lock }));
  expect(verdict).toBe('crashed');
  expect(detail).toContain(message);
  expect(detail).toContain('run "npm install" in servers/notes, and commit servers/notes/package-lock.json');
});

test('packages that were installed some other way need no lockfile', async () => {
  const root = registry({ [`${FOLDER}/package-lock.json`]: null, 'node_modules/words/index.js': '' });
  expect(await probe(root)).toMatchObject({ verdict: 'ok' });
});

test.each([
  ['a cwd below it', { sources: [{ ...SOURCE, cwd: `./${FOLDER}/src` }] }],
  ['a path', { path: FOLDER, sources: [{ type: 'command', command: 'npm', args: ['start'] }] }],
  ['a file that the command names', { sources: [{ type: 'command', command: 'node', args: [`${FOLDER}/main.mjs`] }] }],
])('the package is found by %s, and clients start it through run', async (_, fields) => {
  const root = registry({}, fields);
  expect((await run(root, 'run notes --dry-run')).stdout).toContain(`from ${FOLDER}/package-lock.json`);
  const { mcpServers } = (await run(root, 'config notes --client cursor')).json();
  expect(mcpServers.notes.args.slice(1, 3)).toEqual(['run', 'notes']);
});

test('a package with no dependencies is started directly', async () => {
  const root = registry({ [`${FOLDER}/package.json`]: { type: 'module' } });
  expect((await run(root, 'config notes --client vscode')).json().servers.notes.command).toBe('node');
});
