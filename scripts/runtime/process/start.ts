import type { ChildProcess, StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import spawn from 'cross-spawn';
import { codeOf, messageOf, RosterError } from '../../core/errors.ts';
import { own } from '../../core/json.ts';
import { ProcessTree } from './tree.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Command {
  command: string;
  args: string[];
  /** The whole environment: nothing is inherited. */
  env: Environment;
  cwd?: string;
}

/** How a process ended: one of the two is null. */
export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface RunningProcess {
  child: ChildProcess;
  /** Settles when the process itself ends, even if a descendant still holds its pipes. */
  exited: Promise<Exit>;
  /** Sends a signal to it and to the descendants in its process group. */
  signal(signal: NodeJS.Signals): void;
  /** Ends it and all its descendants: SIGTERM, then SIGKILL after the grace period. Call it after a normal exit too. */
  stop(graceMs?: number): Promise<void>;
}

const PROVIDERS: Record<string, string> = {
  npx: 'Node.js with npm',
  npm: 'Node.js with npm',
  uvx: 'uv',
  dnx: 'the .NET SDK, version 10 or later',
  cargo: 'Rust',
  docker: 'Docker',
};

/** The executable is not on this machine, which says nothing about the server. */
export class MissingProgramError extends RosterError {
  constructor(command: string) {
    const isPath = /[\\/]/.test(command);
    const hint = `install ${own(PROVIDERS, command) ?? 'it'}, or add its folder to PATH`;
    super(
      `cannot start ${command}: ${isPath ? 'there is no such file' : 'it is not on PATH'}`,
      isPath ? undefined : hint,
    );
  }
}

/** Starts a process without a shell, as the head of a tree that can be stopped as one. */
export async function startProcess(launch: Command, stdio: StdioOptions = 'pipe'): Promise<RunningProcess> {
  const { command, args, env, cwd } = launch;
  // Spawning reports a missing folder as a missing executable.
  if (cwd !== undefined && !statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new RosterError(`cannot start ${command} in ${cwd}: there is no such folder`);
  }
  if ([command, ...args, ...Object.entries(env).flat()].some((text) => text?.includes('\0'))) {
    throw new RosterError(`cannot start ${command}: an argument or a variable holds a NUL character`);
  }
  const failure = (error: unknown): RosterError => {
    if (codeOf(error) === 'ENOENT') return new MissingProgramError(command);
    return new RosterError(
      `cannot start ${command}: ${codeOf(error) === 'EACCES' ? 'it is not executable' : messageOf(error)}`,
    );
  };

  let child: ChildProcess;
  try {
    child = spawn(command, args, { env, cwd, stdio, detached: process.platform !== 'win32', windowsHide: true });
    if (child.pid === undefined) await once(child, 'spawn');
  } catch (error) {
    throw failure(error);
  }
  const tree = new ProcessTree(child);
  const exited = new Promise<Exit>((resolve) => {
    child.once('exit', (code, signal) => resolve({ code, signal }));
    // On Windows a missing command is found out only when cmd.exe gives up, and then there is no "exit".
    child.on('error', () => resolve({ code: 1, signal: null }));
  });
  // A process may exit before it has read what was sent to it; `exited` reports that.
  child.stdin?.on('error', () => {});
  let stopped: Promise<void> | undefined;
  return {
    child,
    exited,
    signal: (signal) => tree.signal(signal),
    stop: (graceMs = 2000) => (stopped ??= tree.stop(graceMs)),
  };
}

/** "exited with code 3", "was ended by SIGKILL" */
export function describeExit({ code, signal }: Exit): string {
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}
