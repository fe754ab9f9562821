import { chmodSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, git, roster } from '../support/cli.ts';
import { commitAll, committed } from '../support/git.ts';
import { entry, makeRegistry, scratch, writeTree } from '../support/registry.ts';

function repositoryWithRegistryInSubfolder() {
  const top = scratch();
  renameSync(makeRegistry({ ledger: entry(), wiki: entry() }), join(top, 'tools'));
  return committed(top);
}

test('diff in the pre-commit hook of a linked worktree sees the base, and stops a breaking change', () => {
  const top = repositoryWithRegistryInSubfolder();
  const hook = '.git/hooks/pre-commit';
  const diff = `"${process.execPath}" "${CLI}" diff --root tools --base HEAD --fail-on breaking`;
  writeTree(top, { [hook]: `#!/bin/sh\nexec ${diff}\n` });
  chmodSync(join(top, hook), 0o755);
  const linked = join(scratch(), 'linked');
  git(top, 'worktree', 'add', linked);

  commitAll(writeTree(linked, { 'tools/registry/servers/notes/server.yaml': entry() }));
  rmSync(join(linked, 'tools/registry/servers/wiki'), { recursive: true });
  expect(() => commitAll(linked)).toThrow('wiki: the server was removed');
});

test('a repository that is kept outside its work tree is still found', async () => {
  const top = repositoryWithRegistryInSubfolder();
  const env = { GIT_DIR: join(scratch(), 'kept.git'), GIT_WORK_TREE: top };
  renameSync(join(top, '.git'), env.GIT_DIR);
  rmSync(join(top, 'tools/registry/servers/wiki'), { recursive: true });
  const { stdout } = await roster(['diff', '--root', 'tools', '--base', 'HEAD'], { cwd: top, env });
  expect(stdout).toContain('wiki: the server was removed');
});
