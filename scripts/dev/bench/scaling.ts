import { jobsAt, ROUNDS } from './jobs.ts';
import { type Comparison, compare, type Job } from './measure.ts';
import { printHeading, printRow } from './rows.ts';

/** Each command at 25,000 servers against itself at 2,500. */
export function benchScaling(scratch: string, commands: readonly string[]): void {
  const [large, small] = [jobsAt(scratch, 25_000), jobsAt(scratch, 2500)];
  printHeading('25,000', '2,500');
  for (const name of commands) {
    const [comparison] = compare(large[name] as Job, [small[name] as Job], ROUNDS) as [Comparison];
    printRow(name, comparison, name === 'validate' ? { ratio: 11, megabytes: 600 } : { ratio: 12, megabytes: 1500 });
  }
}
