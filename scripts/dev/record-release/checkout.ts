import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

interface Manifest {
  bin: Record<string, string>;
  exports: Record<string, string | Record<string, string>>;
}

/** A built checkout at work on a throwaway copy of a release's folder. */
export interface Trial {
  checkout: string;
  folder: string;
  /** The registry in that copy. */
  root: string;
  /** Stands in for the checkout's executable. The tests call the current code in their own process with it. */
  call?(args: string[], where: Where): Promise<{ code: number; stdout: string; stderr: string }>;
}

interface Where {
  cwd: string;
  env: Record<string, string>;
}

/** The trial's registry, and its own per-user state. */
export function whereOf({ folder, root }: Trial): Where {
  return { cwd: root, env: { ROSTER_HOME: join(folder, 'home') } };
}

export function readJson<T>(...path: string[]): T {
  return JSON.parse(readFileSync(join(...path), 'utf8'));
}

export function manifestOf(checkout: string): Manifest {
  return readJson(checkout, 'package.json');
}

export function executableOf(checkout: string): string {
  return join(checkout, manifestOf(checkout).bin['mcp-roster'] ?? '');
}

export async function withTrial<T>(checkout: string, release: string, work: (trial: Trial) => Promise<T>): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'roster-release-')));
  try {
    cpSync(release, folder, { recursive: true });
    return await work({ checkout, folder, root: join(folder, 'registry-root') });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs Node in a trial. Gives stdout, or throws with the output. */
export async function node(trial: Trial, args: string[], { mayFail = false } = {}): Promise<string> {
  const { cwd, env } = whereOf(trial);
  try {
    return (await promisify(execFile)(process.execPath, args, { cwd, env: { ...process.env, ...env } })).stdout;
  } catch (error) {
    const { stdout, message } = error as Error & { stdout: string };
    if (mayFail && stdout) return stdout;
    throw new Error(`${message}\n${stdout}`, { cause: error });
  }
}

export async function roster(trial: Trial, args: string[], { mayFail = false } = {}): Promise<string> {
  if (!trial.call) return node(trial, [executableOf(trial.checkout), ...args], { mayFail });
  const { code, stdout, stderr } = await trial.call(args, whereOf(trial));
  if (code === 0 || (mayFail && stdout)) return stdout;
  throw new Error(`${args.join(' ')} exited with code ${code}\n${stderr}\n${stdout}`);
}
