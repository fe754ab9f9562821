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

/** Runs Node in the trial's registry, with the trial's own per-user state. Gives stdout, or throws with the output. */
export async function node({ folder, root }: Trial, args: string[], { mayFail = false } = {}): Promise<string> {
  const env = { ...process.env, ROSTER_HOME: join(folder, 'home') };
  try {
    return (await promisify(execFile)(process.execPath, args, { cwd: root, env })).stdout;
  } catch (error) {
    const { stdout, message } = error as Error & { stdout: string };
    if (mayFail && stdout) return stdout;
    throw new Error(`${message}\n${stdout}`, { cause: error });
  }
}

export function roster(trial: Trial, args: string[], options?: { mayFail: boolean }): Promise<string> {
  return node(trial, [executableOf(trial.checkout), ...args], options);
}
