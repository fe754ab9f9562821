import { byLine } from '../process/lines.ts';
import { type Environment, startProcess } from '../process/start.ts';
import { type OutputReader, supervise } from '../process/supervise.ts';
import type { SetupContext } from './context.ts';

const KEPT_LINES = 200;

interface ToolOptions {
  cwd?: string;
  /** Added to the context's. */
  env?: Environment;
  /** Reports its output as it comes, for work that takes long. */
  showOutput?: boolean;
  /** For output that is to be parsed, of which the last lines would not do. */
  keepsAll?: boolean;
}

/** The last lines of each stream. */
export interface ToolResult {
  ok: boolean;
  stdout: string;
  stderr: string;
}

/** Runs git, docker, npm or cargo to its end. It gets neither our stdin nor our stdout, which belong to the client. */
export async function runTool(
  [command, ...args]: [string, ...string[]],
  context: SetupContext,
  options: ToolOptions = {},
): Promise<ToolResult> {
  const { signal } = context;
  signal.throwIfAborted();
  const env = { ...context.env, ...options.env };
  const running = await startProcess({ command, args, env, cwd: options.cwd }, ['ignore', 'pipe', 'pipe']);
  const keepIn = (lines: string[]): OutputReader =>
    byLine((line) => {
      lines.push(line);
      if (lines.length > KEPT_LINES && !options.keepsAll) lines.shift();
      if (options.showOutput) context.report(line);
    });
  const stdout: string[] = [];
  const stderr: string[] = [];
  const { ended, stop } = supervise(running, { stdout: keepIn(stdout), stderr: keepIn(stderr) });

  signal.addEventListener('abort', stop);
  if (signal.aborted) void stop();
  const { code } = await ended;
  signal.removeEventListener('abort', stop);
  signal.throwIfAborted();
  return { ok: code === 0, stdout: stdout.join('\n').trim(), stderr: stderr.join('\n').trim() };
}

/** A failed tool's last words, indented to follow a message. */
export function lastWords({ stderr }: ToolResult): string {
  const lines = stderr.split('\n').filter((line) => line.trim() !== '');
  return lines
    .slice(-8)
    .map((line) => `\n  ${line}`)
    .join('');
}
