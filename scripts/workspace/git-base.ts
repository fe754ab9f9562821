import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RosterError, UsageError } from '../core/errors.ts';
import { git, tryGit } from '../core/git.ts';
import { someOf } from '../core/words.ts';
import { registryOf } from '../model/registry.ts';
import { faultyFiles, salvageBase } from './broken-base.ts';
import { type Side, sideOf } from './snapshot.ts';
import { inspectRegistry } from './validate.ts';

/** A registry as it was at a commit. */
export interface GitBase extends Side {
  commit: string;
  /** What the user should know about how the ref was read. */
  notices: string[];
}

/**
 * The catalog of the registry at `root` as of a git ref, built from that commit's own entries. A branch means the
 * commit at which HEAD left it, so that what it has gained since does not look removed; a tag or a commit means
 * itself. Throws a `UsageError` for an unknown ref. Errors in the registry there are only a notice, so that
 * the change which mends them can be checked.
 */
export function catalogAtRef(root: string, ref: string): GitBase {
  const tip = commitOf(root, ref);
  const commit = forkPoint(root, ref) ?? tip;
  const notices = commit === tip ? [] : [`Comparing with ${commit.slice(0, 7)}, where this branch left ${ref}.`];
  const tree = registryTree(root, commit);
  if (!tree) {
    notices.push(`There was no registry here at ${ref}, so everything is new.`);
    return { ...sideOf(registryOf({})), commit, notices };
  }
  const scratch = mkdtempSync(join(tmpdir(), 'mcp-roster-base-'));
  try {
    const copy = checkOut(tree, scratch);
    const inspection = inspectRegistry(copy);
    const faulty = [...faultyFiles(inspection)].sort();
    if (faulty.length === 0) return { ...sideOf(inspection.registry, inspection.findings), commit, notices };
    notices.push(`The registry at ${ref} has errors in ${someOf(faulty)}, so it is compared as far as it can be read.`);
    return { ...salvageBase(root, commit, copy, inspection), commit, notices };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The branch that a pull request would go to: the remote's default branch, else main, else master. */
export function defaultBase(root: string): string | undefined {
  if (!isRef(root, 'HEAD')) return undefined;
  const remoteDefault = tryGit(root, ['symbolic-ref', '--quiet', '--short', 'refs/remotes/origin/HEAD']).stdout;
  return [remoteDefault, 'main', 'master', 'origin/main', 'origin/master'].find((ref) => ref && isRef(root, ref));
}

/** The commit that a ref stands for as a base. See `catalogAtRef`. */
export function baseCommit(root: string, ref: string): string {
  const tip = commitOf(root, ref);
  return forkPoint(root, ref) ?? tip;
}

/** Whether git knows a commit by this name. Without git, or outside a repository, it knows none. */
export function isRef(root: string, name: string): boolean {
  try {
    commitOf(root, name);
    return true;
  } catch (error) {
    if (error instanceof RosterError) return false;
    throw error;
  }
}

function commitOf(root: string, ref: string): string {
  const found = tryGit(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
  if (found.ok && /^[0-9a-f]+$/.test(found.stdout)) return found.stdout;
  const repository = tryGit(root, ['rev-parse', '--is-shallow-repository']);
  if (!repository.ok) throw new UsageError(`cannot look up "${ref}" in git: ${repository.stderr}`);
  const isShallow = repository.stdout === 'true';
  throw new UsageError(
    `there is no branch, tag or commit "${ref}"`,
    isShallow ? 'this clone is shallow: fetch the ref, or check out with fetch-depth: 0' : 'see: git branch --all',
  );
}

/** Where HEAD left a branch. Undefined for any other ref, and when the two share no history that is here. */
function forkPoint(root: string, ref: string): string | undefined {
  const name = tryGit(root, ['rev-parse', '--verify', '--symbolic-full-name', '--end-of-options', ref]).stdout;
  if (!/^refs\/(heads|remotes)\//.test(name)) return undefined;
  return tryGit(root, ['merge-base', name, 'HEAD']).stdout || undefined;
}

interface Tree {
  id: string;
  gitDir: string;
}

/** The root's folder as of a commit. Undefined if it had no registry in it. */
function registryTree(root: string, commit: string): Tree | undefined {
  const { ok, stdout } = tryGit(root, ['rev-parse', `${commit}:./`, `${commit}:./registry`, '--absolute-git-dir']);
  const [id = '', _registry, ...gitDirLines] = stdout.split('\n');
  return ok ? { id, gitDir: gitDirLines.join('\n') } : undefined;
}

/** Writes a tree's files, through an index of its own so that the user's is left alone. */
function checkOut({ id, gitDir }: Tree, scratch: string): string {
  const copy = join(scratch, 'tree');
  mkdirSync(copy);
  const env = {
    GIT_DIR: gitDir,
    GIT_WORK_TREE: copy,
    GIT_INDEX_FILE: join(scratch, 'index'),
    GIT_LFS_SKIP_SMUDGE: '1',
  };
  const settings = ['sparseCheckout', 'splitIndex', 'fsmonitor'].flatMap((name) => ['-c', `core.${name}=false`]);
  git(copy, [...settings, 'read-tree', '--reset', '-u', '--no-recurse-submodules', id], env);
  return copy;
}
