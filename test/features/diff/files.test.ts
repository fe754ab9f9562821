import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { roster } from '../../support/cli.ts';
import { committed } from '../../support/git.ts';
import { entry, makeRegistry, scratch, writeTree } from '../../support/registry.ts';

const manifest = (spec, version = '1.0.0') => ({ name: 'registry', version, devDependencies: { 'mcp-roster': spec } });
const lockfile = (version) => ({ packages: { 'node_modules/mcp-roster': { version } } });
const WITH_CODE = {
  'registry/servers/ledger/server.yaml': entry({ path: 'servers/ledger' }),
  'servers/ledger/a.py': '',
};

async function changesIn(root) {
  const { changes } = (await roster(['diff', '--base', 'main', '--format', 'json'], { cwd: root })).json();
  return changes.map((change) => `${change.class} ${change.server ?? '-'}: ${change.message}`);
}

test.each([
  [
    'a workflow, an action and the code owners',
    { '.github/workflows/pull-request.yml': 'on: pull_request' },
    { '.github/workflows/pull-request.yml': 'on: push', '.github/actions/a/action.yml': '', '.github/CODEOWNERS': '' },
    [
      '-: the workflows changed: .github/actions/a/action.yml and .github/workflows/pull-request.yml',
      '-: who must review changed: .github/CODEOWNERS',
    ],
  ],
  [
    'the version of the tool',
    { 'package.json': manifest('^1.0.0'), 'package-lock.json': lockfile('1.4.0') },
    { 'package.json': manifest('^0.9.0'), 'package-lock.json': lockfile('0.9.1') },
    [
      '-: what the checks install and run changed: package-lock.json and package.json',
      '-: the dependency on mcp-roster changed from "^1.0.0" to "^0.9.0"',
      '-: package-lock.json: the version of mcp-roster changed from "1.4.0" to "0.9.1"',
    ],
  ],
  [
    'the copy of the tool that a registry keeps',
    { 'package.json': manifest('file:vendor/tool.tgz'), 'vendor/tool.tgz': 'one' },
    { 'vendor/tool.tgz': 'two' },
    ['-: the code of mcp-roster changed: vendor/tool.tgz'],
  ],
  [
    "code under an entry's path",
    WITH_CODE,
    { 'servers/ledger/a.py': 'exit()', 'servers/ledger/lib/b.py': '', 'servers/other/c.py': '' },
    ['ledger: its code changed: servers/ledger/a.py and servers/ledger/lib/b.py'],
  ],
  ['the lockfile that code installs from', WITH_CODE, { 'uv.lock': '' }, ['ledger: its code changed: uv.lock']],
  [
    'nothing in a release or in prose',
    { ...WITH_CODE, 'package.json': manifest('^1.0.0') },
    { 'package.json': manifest('^1.0.0', '1.1.0'), 'README.md': 'Hello.' },
    [],
  ],
])('needs review: %s', async (_, before, after, expected) => {
  const root = writeTree(committed(makeRegistry({ ledger: entry() }, before)), after);
  expect(await changesIn(root)).toEqual(expected.map((line) => `review ${line}`));
});

test('the workflows of a registry in a subfolder are at the top of its repository', async () => {
  const top = writeTree(scratch(), { '.github/workflows/a.yml': 'on: pull_request' });
  renameSync(makeRegistry({ ledger: entry() }), join(top, 'mcp'));
  writeTree(committed(top), { '.github/workflows/a.yml': 'on: push' });
  expect(await changesIn(join(top, 'mcp'))).toEqual(['review -: the workflows changed: ../.github/workflows/a.yml']);
});
