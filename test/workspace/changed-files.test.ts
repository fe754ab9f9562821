import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ChangedFiles } from '../../scripts/workspace/changed-files.ts';
import { git } from '../support/cli.ts';
import { commitAll, committed } from '../support/git.ts';
import { scratch, writeTree } from '../support/registry.ts';

const filled = (paths, text) => Object.fromEntries(paths.map((path) => [path, text]));
const command = (line, fields = { cwd: '.' }) => {
  const [name, ...args] = line;
  return { sources: [{ type: 'command', command: name, args, ...fields }] };
};

test('edited, removed, moved and untracked files differ, in the whole repository; ignored ones do not', () => {
  const files = ['ours/edited', 'ours/removed', 'ours/moved', 'ours/same', 'täp level'];
  const top = committed(writeTree(scratch(), { ...filled(files, 'old'), '.gitignore': '*.log\n' }));
  git(top, 'config', 'diff.relative', 'true');
  git(top, 'tag', 'base');
  renameSync(join(top, 'ours/moved'), join(top, 'ours/arrived'));
  commitAll(top);
  rmSync(join(top, 'ours/removed'));
  writeTree(top, filled(['ours/edited', 'ours/fresh', 'ours/a.log', 'ours/node_modules/a/b.js', 'täp level'], 'new'));
  const { paths } = new ChangedFiles(join(top, 'ours'), 'base');
  expect(paths).toEqual(['../täp level', 'arrived', 'edited', 'fresh', 'moved', 'removed']);
});

test("a server's code is what its path holds and what its commands name", () => {
  const notes = ['servers/notes/dist/main.js', 'servers/notes/src/main.ts'];
  const tools = ['tools/helper.py', 'tools/serve.py'];
  const others = ['README.md', 'lib.mjs', 'main.mjs', 'servers/notes-old/main.js', 'wiki/__main__.py', 'bin/start'];
  const root = writeTree(scratch(), filled([...notes, ...tools, ...others], 'old'));
  symlinkSync('notes', join(root, 'servers/linked'));
  writeTree(committed(root), filled([...notes, ...tools, ...others], 'new'));
  const inputs = { DIR: { default: 'gone', choices: ['gone', 'tools'] } };
  const cases = {
    'a path': [{ path: './servers/notes/' }, notes],
    'a path that is a link': [{ path: 'servers/linked' }, notes],
    'a built script': [command(['node', 'servers/notes/dist/main.js']), notes],
    'a script and its folder': [command(['python', 'tools/serve.py']), tools],
    'a script at the root': [command(['node', 'main.mjs']), ['lib.mjs', 'main.mjs']],
    'a working folder': [command(['npm', 'start'], { cwd: 'servers/notes' }), notes],
    'a relative command': [command(['./bin/start'], {}), ['bin/start']],
    "an option's value": [command(['uv', 'run', '--directory=tools']), tools],
    'a line for a shell': [command(['sh', '-c', 'exec python "tools/serve.py"']), tools],
    'a Python module': [command(['python', '-m', 'wiki.server']), ['wiki/__main__.py']],
    "an input's choice": [{ ...command(['python', '${DIR}/serve.py']), inputs }, tools],
    'a program from elsewhere': [command([process.execPath, '/', '..', 'tools'], {}), []],
    'a package': [{ sources: [{ type: 'npm', package: 'tools', args: ['tools/serve.py'] }] }, []],
  };
  const changed = new ChangedFiles(root, 'HEAD');
  for (const [name, [server, expected]] of Object.entries(cases))
    expect(changed.codeOf(server), name).toEqual(expected);
});

test("the lockfiles above a server's code are its code too, but a release's new version is not", () => {
  const manifests = (version, dependency) => ({
    'package.json': { name: 'ours', version },
    'package-lock.json': { version, packages: { '': { version }, 'node_modules/a': { version: dependency } } },
  });
  const files = { ...manifests('1.0.0', '1.0.0'), ...filled(['servers/a/main.js', 'servers/b/uv.lock'], 'old') };
  const root = writeTree(committed(writeTree(scratch(), files)), manifests('2.0.0', '1.0.0'));
  expect(new ChangedFiles(root, 'HEAD').paths).toEqual([]);

  const changed = new ChangedFiles(
    writeTree(root, { ...manifests('2.0.0', '1.0.1'), 'servers/b/uv.lock': '' }),
    'HEAD',
  );
  expect(changed.codeOf({ path: 'servers/a' })).toEqual(['package-lock.json']);
  expect(changed.codeOf(command(['mcp-roster', 'gateway'], {}))).toEqual(['package-lock.json']);
  expect(changed.codeOf(command(['npx', '@example/ledger@1.0.0'], {}))).toEqual([]);
});
