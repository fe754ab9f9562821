import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Environment, startProcess } from '../process.ts';
import type { SetupContext } from './context.ts';

const KEPT_LINES = 200;
const DRAIN_MS = 2000;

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
  const streams = [tool.child.stdout, tool.child.stderr] as Readable[];
  const outputs = streams.map((input) => {
    const lines: string[] = [];
    createInterface({ input }).on('line', (line) => {
      if (lines.push(line) > KEPT_LINES) lines.shift();
      if (options.showOutput) context.report(line);
    });
    return lines;
  });
  const drained = Promise.allSettled(streams.map((stream) => finished(stream)));

  const stop = (): Promise<void> => tool.stop();
  signal.addEventListener('abort', stop);
  if (signal.aborted) void stop();
  const { code } = await tool.exited;
  signal.removeEventListener('abort', stop);
  await stop();
  // A daemon that it started may hold the pipes for good.
  await Promise.race([drained, sleep(DRAIN_MS, undefined, { ref: false })]);
  for (const stream of streams) stream.destroy();
  signal.throwIfAborted();
  const [stdout = '', stderr = ''] = outputs.map((lines) => lines.join('\n').trim());
  return { ok: code === 0, stdout, stderr };
}

/** A failed tool's last words, indented to follow a message. */
export function lastWords({ stderr }: ToolResult): string {
  const lines = stderr.split('\n').filter((line) => line.trim() !== '');
  return lines
    .slice(-8)
    .map((line) => `\n  ${line}`)
    .join('');
}
