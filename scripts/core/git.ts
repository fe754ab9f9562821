import { spawnSync } from 'node:child_process';
import { isAbsolute } from 'node:path';
import { codeOf, RosterError } from './errors.ts';

/**
 * What every git that this tool starts gets on top of its environment. Git tells its hooks where the repository is in
 * variables that hold only for the hook's own folder, so they are unset and git finds the repository itself.
 */
export const GIT_ENVIRONMENT: Readonly<NodeJS.ProcessEnv> = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_IMPLICIT_WORK_TREE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
  GIT_SHALLOW_FILE: undefined,
  GIT_PREFIX: undefined,
  GIT_TERMINAL_PROMPT: '0',
  // Git's failures can be told apart only by their English words.
  LC_ALL: 'C',
};

/** A work tree whose repository is kept elsewhere has to name both. Absolute paths hold in any folder, so they stay. */
function namedRepository(): NodeJS.ProcessEnv {
  const { GIT_DIR = '', GIT_WORK_TREE = '' } = process.env;
  return isAbsolute(GIT_DIR) && isAbsolute(GIT_WORK_TREE) ? { GIT_DIR, GIT_WORK_TREE } : {};
}

interface GitResult {
  ok: boolean;
  stdout: string;
  stderr: string;
}

/** Runs git in a folder of the user's. It throws only when git cannot be started. */
export function tryGit(cwd: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): GitResult {
  const { error, status, stdout, stderr } = spawnSync('git', args, {
    cwd,
    env: { ...process.env, ...GIT_ENVIRONMENT, ...namedRepository(), ...env },
    encoding: 'utf8',
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (codeOf(error) === 'ENOENT') throw new RosterError('git is not installed, or not on PATH');
  if (error) throw error;
  return { ok: status === 0, stdout: stdout.replace(/\n$/, ''), stderr: stderr.trim() };
}

/** What a git command prints. Throws git's own message when it fails. */
export function git(cwd: string, args: readonly string[], env?: NodeJS.ProcessEnv): string {
  const { ok, stdout, stderr } = tryGit(cwd, args, env);
  if (!ok) throw new RosterError(`git failed: ${stderr}`);
  return stdout;
}
