import { join } from 'node:path';
import { packageRoot } from '../../core/package.ts';
import type { Comparison, Cost } from './measure.ts';

export const ROSTER = [process.execPath, join(packageRoot, 'dist/cli.js')];

export interface Target {
  /** The highest ratio of CPU time that meets it. */
  ratio: number;
  megabytes?: number;
}

export function printHeading(subject: string, baseline: string): void {
  console.log(
    `\n| Work | ${subject} | ${baseline} | CPU ratio | Wall ratio | Memory ratio | Target |\n${'|---'.repeat(7)}|`,
  );
}

/** One Markdown row. A missed target is printed as missed, and fails the run. */
export function printRow(work: string, { subject, baseline, ratio }: Comparison, target?: Target): void {
  const cost = ({ cpu, megabytes }: Cost): string => `${cpu.toFixed(2)} s, ${Math.round(megabytes)} MB`;
  let verdict = '';
  if (target) {
    const isMet = ratio.cpu <= target.ratio && subject.megabytes <= (target.megabytes ?? Number.POSITIVE_INFINITY);
    if (!isMet) process.exitCode = 1;
    verdict = `${target.ratio}${target.megabytes ? `, ${target.megabytes} MB` : ''}: ${isMet ? 'met' : '**missed**'}`;
  }
  const ratios = [ratio.cpu, ratio.wall, ratio.megabytes].map((value) => value.toFixed(2));
  console.log(`| ${[work, cost(subject), cost(baseline), ...ratios, verdict].join(' | ')} |`);
}
