import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Exit, RunningProcess } from './start.ts';
import { watchOver } from './watchdog.ts';

/** How long to wait for the last output. A daemon that the child started may hold its pipes open for ever. */
const DRAIN_MS = 2000;

/** Takes what a child prints on one stream. */
export interface OutputReader {
  add(text: string): void;
  end?(): void;
}

interface SuperviseOptions {
  /** A piped stream that has no reader here is the caller's to read. */
  stdout?: OutputReader;
  stderr?: OutputReader;
  /** The time between SIGTERM and SIGKILL. */
  graceMs?: number;
}

export interface Supervised {
  /** Resolves once the child and its descendants are gone, and all their output is read. */
  ended: Promise<Exit>;
  /** Stops the child, and resolves as `ended` does. */
  stop(): Promise<Exit>;
}

/** Reads a child's output, and sees to it that nothing it starts outlives it, or outlives this process. */
export function supervise(running: RunningProcess, options: SuperviseOptions): Supervised {
  const { stdin, stdout, stderr } = running.child;
  const stopWatching = watchOver(running);
  const allRead = Promise.allSettled([read(stdout, options.stdout), read(stderr, options.stderr)]);
  const ended = running.exited.then(async (exit) => {
    await running.stop(options.graceMs);
    stopWatching();
    await Promise.race([allRead, sleep(DRAIN_MS, undefined, { ref: false })]);
    for (const stream of [stdin, stdout, stderr]) stream?.destroy();
    options.stdout?.end?.();
    options.stderr?.end?.();
    return exit;
  });
  return { ended, stop: () => running.stop(options.graceMs).then(() => ended) };
}

async function read(stream: Readable | null, reader: OutputReader | undefined): Promise<void> {
  if (!stream) return;
  stream.setEncoding('utf8');
  if (reader) stream.on('data', (text: string) => reader.add(text));
  await finished(stream);
}
