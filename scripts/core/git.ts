import { spawnSync } from 'node:child_process';
import { codeOf, RosterError } from './errors.ts';

interface GitResult {
  ok: boolean;
  stdout: string;
  stderr: string;
}

/** Runs git in a folder. A refusal is an answer, so only a git that cannot be started throws. */
export function tryGit(cwd: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): GitResult {
  const { error, status, stdout, stderr } = spawnSync('git', args, {
    cwd,
    env: { ...process.env, ...env },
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
