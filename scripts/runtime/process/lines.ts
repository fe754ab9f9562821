import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';

const LONGEST_LINE = 64 * 1024;
const DRAIN_MS = 2000;

/**
 * Hands a child's output to `take` line by line, and a line without end in pieces. The result is for when the child has
 * stopped: it waits for the last lines, but not for a daemon that still holds the pipe.
 */
export function readLines(stream: Readable, take: (line: string) => void): () => Promise<void> {
  let rest = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) take(line.replace(/\r$/, ''));
    if (rest.length <= LONGEST_LINE) return;
    take(rest);
    rest = '';
  });
  const ended = finished(stream).catch(() => {});
  return async () => {
    await Promise.race([ended, sleep(DRAIN_MS, undefined, { ref: false })]);
    stream.destroy();
    if (rest !== '') take(rest);
  };
}
