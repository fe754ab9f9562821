import type { Readable } from 'node:stream';
import { readLines } from '../process/lines.ts';
import { type Environment, startProcess } from '../process/start.ts';
import type { SetupContext } from './context.ts';

const KEPT_LINES = 200;

interface ToolOptions {
  cwd?: string;
  /** Added to the context's. */
  env?: Environment;
  /** Reports its output as it comes, for work that takes long. */
  showOutput?: boolean;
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
  const tool = await startProcess({ command, args, env, cwd: options.cwd }, ['ignore', 'pipe', 'pipe']);
  const collect = (stream: Readable | null, lines: string[]): (() => Promise<void>) =>
    readLines(stream as Readable, (line) => {
      if (lines.push(line) > KEPT_LINES) lines.shift();
      if (options.showOutput) context.report(line);
    });
  const [stdout, stderr]: [string[], string[]] = [[], []];
  const drains = [collect(tool.child.stdout, stdout), collect(tool.child.stderr, stderr)];

  const stop = (): Promise<void> => tool.stop();
  signal.addEventListener('abort', stop);
  if (signal.aborted) void stop();
  const { code } = await tool.exited;
  signal.removeEventListener('abort', stop);
  await stop();
  await Promise.all(drains.map((drain) => drain()));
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
