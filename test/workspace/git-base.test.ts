import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { catalogAtRef } from '../../scripts/workspace/git-base.ts';
import { git } from '../support/cli.ts';
import { commitAll, committed } from '../support/git.ts';
import { entry, makeRegistry, scratch, writeTree } from '../support/registry.ts';

const idsAt = (root, ref) => catalogAtRef(root, ref).catalog.servers.map(({ id }) => id);
const add = (root, id) => writeTree(root, { [`registry/servers/${id}/server.yaml`]: entry() });

test("reads a ref's entries, not its generated catalog, and leaves the work tree and index alone", () => {
  const files = { 'generated/catalog.json': 'stale', '.gitattributes': 'registry export-ignore\n' };
  const root = committed(makeRegistry({ ledger: entry() }, files));
  add(root, 'staged');
  git(root, 'add', '.');
  rmSync(join(root, 'registry/servers/ledger'), { recursive: true });
  const status = git(root, 'status', '--porcelain');
  expect(idsAt(root, 'HEAD')).toEqual(['ledger']);
  expect(git(root, 'status', '--porcelain')).toBe(status);
});

test('a registry in a subfolder is read, and is empty before it existed', () => {
  const top = committed(writeTree(scratch(), { 'README.md': 'x', 'teams/note': 'x' }));
  const root = join(top, 'teams/plätform one');
  renameSync(makeRegistry({ ledger: entry() }), root);
  commitAll(top);
  expect(idsAt(root, 'HEAD')).toEqual(['ledger']);
  expect(catalogAtRef(root, 'HEAD~1')).toMatchObject({
    catalog: { servers: [], tools: [] },
    notices: ['There was no registry here at HEAD~1, so everything is new.'],
  });
});

test('a branch means the commit at which HEAD left it, and a tag means itself', () => {
  const root = committed(makeRegistry({ ledger: entry() }));
  git(root, 'branch', 'topic');
  commitAll(add(root, 'later'));
  git(root, 'tag', '--annotate', '--message', 'v2', 'v2');
  git(root, 'switch', 'topic');
  expect(idsAt(root, 'main')).toEqual(['ledger']);
  expect(catalogAtRef(root, 'main').notices[0]).toMatch(/where this branch left main/);
  expect(idsAt(root, 'v2')).toEqual(['later', 'ledger']);
});

test('a linked work tree with a sparse checkout still gives the whole base', () => {
  const root = committed(makeRegistry({ ledger: entry(), wiki: entry() }));
  const linked = join(scratch(), 'linked');
  git(root, 'worktree', 'add', linked);
  git(linked, 'sparse-checkout', 'set', 'registry/servers/wiki');
  expect(idsAt(linked, 'main')).toEqual(['ledger', 'wiki']);
});

test('an unknown ref and a folder outside git are errors', () => {
  const root = committed(makeRegistry({ ledger: entry() }));
  for (const ref of ['nope', '--all', '^HEAD', 'HEAD..HEAD', '']) {
    expect(() => catalogAtRef(root, ref)).toThrow(`there is no branch, tag or commit "${ref}"`);
  }
  expect(() => catalogAtRef(makeRegistry(), 'HEAD')).toThrow('cannot look up "HEAD" in git');
});
