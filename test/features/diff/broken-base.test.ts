import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { roster } from '../../support/cli.ts';
import { FULL_REGISTRY } from '../../support/full-registry.ts';
import { commitAll, committed } from '../../support/git.ts';
import { entry, makeRegistry, writeTree } from '../../support/registry.ts';

const ENTRY = 'registry/servers/ledger/server.yaml';
const LOCK = 'registry/servers/ledger/tools.lock.json';
const MANAGER = 'registry/containers.yaml';
const TOOLS = 'registry/tools_registry.json';
const SETTINGS = 'registry/config.yaml';
const WIKI = 'registry/servers/wiki/server.yaml';
const FILES = { ...FULL_REGISTRY, [WIKI]: entry() };
const CONFLICT = '<<<<<<< HEAD\n{ "a": [\n=======\n';

function edited(file, edit) {
  const value = structuredClone(FILES[file]);
  edit(value);
  return { [file]: value };
}

function apply(root, files) {
  for (const [file, content] of Object.entries(files)) {
    if (content === null) rmSync(join(root, file), { recursive: true, force: true });
  }
  return writeTree(root, files);
}

async function diff(root) {
  const { code, stderr, json } = await roster(['diff', '--base', 'main', '--format', 'json'], { cwd: root });
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringContaining('The registry at main has errors in') });
  const { changes } = json();
  expect(changes).toContainEqual({ class: 'review', message: expect.stringContaining('had errors at the base') });
  return changes
    .filter((change) => change.class === 'breaking')
    .map(({ server, tool, message }) => `${tool ?? server ?? '-'}: ${message}`);
}

const noWiki = [{ 'registry/servers/wiki': null }, 'wiki: the server was removed'];
const noRead = [edited(LOCK, (lock) => lock.tools.pop()), 'ledger.read: the tool was removed'];
const noVault = [
  { [MANAGER]: null, ...edited(ENTRY, (ledger) => delete ledger.dependencies) },
  'vault: the server was removed',
];
const noRates = [edited(TOOLS, (list) => list.tools.pop()), 'rates.today: the tool was removed'];
const noProfile = [edited(SETTINGS, (settings) => delete settings.profiles), '-: the profile books was removed'];
const set = (object, fields) => Object.assign(object, fields);

test.each([
  ['an entry that does not parse', { [WIKI]: 'name: [' }, ...noWiki],
  ['an entry with an unknown domain', { [WIKI]: entry({ domain: 'fiance' }) }, ...noWiki],
  ['a misnamed entry', { [WIKI]: null, 'registry/servers/wiki/sever.yaml': entry() }, ...noWiki],
  ['an input that is not declared', edited(ENTRY, (ledger) => delete ledger.inputs.TOKEN), ...noRead],
  ['a misspelt source', edited(ENTRY, (ledger) => set(ledger.sources[0], { type: 'remot' })), ...noRead],
  ['a lock with a merge conflict', { [LOCK]: CONFLICT }, ...noRead],
  ['a locked tool with no digest', edited(LOCK, (lock) => delete lock.tools[2].digest), ...noRead],
  ['a schema whose reference leads nowhere', { 'schemas/parts/money.json': null }, ...noRead],
  ['a manager file that does not parse', { [MANAGER]: CONFLICT }, ...noVault],
  ['a managed server that is no object', edited(MANAGER, (file) => set(file.servers, { vault: 3 })), ...noVault],
  ['a listed tool with a wrong field', edited(TOOLS, (list) => set(list.tools[1], { status: 'ok' })), ...noRates],
  ['a profile that is no object', edited(SETTINGS, (file) => set(file.profiles, { books: 'ledger' })), ...noProfile],
  ['no taxonomy', { 'domains_taxonomy.json': null }, ...noWiki],
])('at the base, %s can be mended, and hides no removal', async (_, damage, removal, reported) => {
  const root = commitAll(apply(committed(makeRegistry({}, FILES)), damage));
  apply(root, Object.fromEntries(Object.keys(damage).map((file) => [file, FILES[file] ?? null])));
  expect(await diff(root)).toEqual([]);
  expect(await diff(apply(root, removal))).toEqual([reported]);
});

test('what was whole at a broken base still breaks', async () => {
  const root = committed(makeRegistry({}, { ...FILES, ...edited(LOCK, (lock) => delete lock.tools[2].digest) }));
  apply(root, {
    ...edited(LOCK, (lock) => set(lock.tools[0], { outputSchema: undefined })),
    ...edited(ENTRY, (ledger) => ledger.inputs.SIDE.choices.pop()),
  });
  expect(await diff(root)).toEqual([
    'ledger: input SIDE: choices changed from ["north","south"] to ["north"]',
    'books.audit: no longer has an output schema',
  ]);
});

test('an entry that never parsed is still known by its id', async () => {
  const root = committed(makeRegistry({ ledger: entry(), wiki: 'name: [' }));
  expect(await diff(apply(root, { [WIKI]: entry() }))).toEqual([]);
  expect(await diff(apply(root, noWiki[0]))).toEqual([noWiki[1]]);
});

test('a lock that was left behind without its entry is no server', async () => {
  const root = committed(makeRegistry({ wiki: entry() }, { [LOCK]: FILES[LOCK] }));
  expect(await diff(apply(root, { 'registry/servers/ledger': null }))).toEqual([]);
});
