import type { Paint } from '../../core/paint.ts';
import { oneLine, printable } from '../../core/printable.ts';
import { countOf } from '../../core/words.ts';
import { shortVersion } from '../outdated/index.ts';

const COLOURS = { updated: 'green', unproven: 'yellow', unchanged: 'dim', failed: 'red' } as const;
const WIDTH = 'unchanged'.length;

/** One server in the output of `update --format json`. With several pins, `from` and `to` are of the first that moves. */
export interface UpdateResult {
  id: string;
  from: string | null;
  to: string | null;
  outcome: keyof typeof COLOURS;
  /** It may quote the server or its index, over several lines. */
  detail?: string;
}

export function prettyResult({ id, from, to, outcome, detail }: UpdateResult, paint: Paint): string {
  const versions = from === to ? shortVersion(from) : `${shortVersion(from)} -> ${shortVersion(to)}`;
  // A line that starts with "::", or holds "##[", is a command in the log of a GitHub job.
  const lines = (detail?.split('\n') ?? []).map((line) => `  | ${printable(line, '\t')}\n`);
  return `${paint(COLOURS[outcome], outcome.padEnd(WIDTH))} ${id} ${oneLine(versions)}\n${lines.join('')}`.replaceAll(
    '##[',
    '## [',
  );
}

export function totals(results: readonly UpdateResult[]): string {
  const counts = Object.keys(COLOURS).flatMap((outcome) => {
    const { length } = results.filter((result) => result.outcome === outcome);
    return length > 0 ? `${length} ${outcome}` : [];
  });
  return `${countOf(results.length, 'server')}${counts.length > 0 ? `: ${counts.join(', ')}` : ''}.\n`;
}
