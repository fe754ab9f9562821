import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadCatalog, loadRegistryCatalog } from '../../../scripts/index.ts';
import { lockTools } from '../../../scripts/model/lock.ts';
import { roster } from '../../support/cli.ts';
import { entry, makeRegistry, writeTree } from '../../support/registry.ts';
import { tool } from '../../support/upstream.ts';

const LISTED = [
  tool('balance', { annotations: { readOnlyHint: true, destructiveHint: true } }),
  tool('close', { annotations: { title: 'Close' } }),
  tool('post', { annotations: { destructiveHint: false } }),
  tool('purge', { annotations: { readOnlyHint: true } }),
  tool('sync', { annotations: {} }),
];

function registry(fields) {
  const tools = {
    post: { description: 'Posts.', capabilities: ['bookkeeping'] },
    purge: { description: '=HYPERLINK("x"), or\nnot', effect: 'destructive' },
  };
  const lock = { schema_version: 1, source: 'npm', protocol: '2025-11-25', tools: lockTools(LISTED, { text: true }) };
  const wiki = entry({ tools: { find: { description: 'Finds pages.' } } });
  return makeRegistry(
    { ledger: entry({ tools, owners: ['@example/finance'], ...fields }), wiki },
    { 'registry/servers/ledger/tools.lock.json': lock },
  );
}

const search = (...args) => roster(['search', ...args, '--root', registry()]);
const idsOf = async (...args) => (await search(...args, '--format', 'json')).json().results.map(({ id }) => id);

test("an effect follows the protocol's defaults, and a declared one wins", async () => {
  const { results } = (await search('--tools', '--format', 'json')).json();
  expect(results.map(({ id, server, effect }) => [id, server, effect])).toEqual([
    ['ledger.balance', 'ledger', 'read-only'],
    ['ledger.close', 'ledger', 'destructive'],
    ['ledger.post', 'ledger', 'writes'],
    ['ledger.purge', 'ledger', 'destructive'],
    ['ledger.sync', 'ledger', 'unknown'],
    ['wiki.find', 'wiki', 'unknown'],
  ]);
});

test('a catalog without effects gets them on loading, so diff sees no change', async () => {
  const root = registry({ tools: undefined });
  const catalog = loadRegistryCatalog({ root });
  const older = { ...catalog, tools: catalog.tools.map(({ effect, ...rest }) => rest) };
  const file = join(writeTree(root, { 'older.json': older }), 'older.json');
  expect(await loadCatalog(file)).toEqual(catalog);
  expect((await roster(['diff', '--base', file, '--root', root])).stdout).toBe('No changes.\n');
});

test.each([
  [['--tools', 'bookkeeping'], ['ledger.post']],
  [['--tools', 'pages'], ['wiki.find']],
  [
    ['--effect', 'destructive'],
    ['ledger.close', 'ledger.purge'],
  ],
  [['--owner', 'example/Finance'], ['ledger']],
  [['--owner', '@example/finance', '--effect', 'unknown'], ['ledger.sync']],
])('search %j finds %j', async (args, ids) => expect(await idsOf(...args)).toEqual(ids));

test('no cell of a CSV file is a formula, and one with no rows has its heading', async () => {
  const heading =
    '"id","server","effect","name","description","domain","status","safety_level","capabilities","tags","owners","blocked"\r\n';
  expect((await search('--tools', 'purge', '--format', 'csv')).stdout).toBe(
    `${heading}"ledger.purge","ledger","destructive","purge","'=HYPERLINK(""x""), or\nnot","finance","active","low","","","'@example/finance","false"\r\n`,
  );
  expect((await search('--tools', 'zzzz', '--format', 'csv')).stdout).toBe(heading);
});
