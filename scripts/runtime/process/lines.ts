import type { OutputReader } from './supervise.ts';

const LONGEST_LINE = 64 * 1024;

/** Hands a child's output to `take` line by line. A very long line comes in pieces, so that memory stays bounded. */
export function byLine(take: (line: string) => void): OutputReader {
  let rest = '';
  const flush = (): void => {
    if (rest !== '') take(rest);
    rest = '';
  };
  return {
    add(text) {
      const lines = (rest + text).split('\n');
      rest = lines.pop() ?? '';
      for (const line of lines) take(line.replace(/\r$/, ''));
      if (rest.length > LONGEST_LINE) flush();
    },
    end: flush,
  };
}
