import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../core/package.ts';
import { jobsAt, ROUNDS } from './jobs.ts';
import { type Comparison, compare, type Job } from './measure.ts';
import { printHeading, printRow, ROSTER } from './rows.ts';

const FIRST_RELEASE = 'c9eef83';
const TARGETS = { import: 0.6, site: 0.8 };

/** Builds it once from this repository's history, and gives its folder. */
function builtRelease(scratch: string): string {
  const folder = join(scratch, 'release');
  if (existsSync(folder)) return folder;
  mkdirSync(folder);
  const archive = execFileSync('git', ['archive', FIRST_RELEASE], { cwd: packageRoot, maxBuffer: 1 << 28 });
  execFileSync('tar', ['-x'], { cwd: folder, input: archive });
  execFileSync('npm', ['ci'], { cwd: folder, stdio: 'pipe' });
  return folder;
}

/** `import` and `site` against the first release, on the same files. */
export function benchRelease(scratch: string): void {
  const release = [process.execPath, join(builtRelease(scratch), 'dist/cli.js')];
  printHeading('Ours', FIRST_RELEASE);
  for (const [name, ratio] of Object.entries(TARGETS)) {
    for (const size of [5000, 25_000]) {
      const ours = jobsAt(scratch, size)[name] as Job;
      const theirs = { ...ours, command: [...release, ...ours.command.slice(ROSTER.length)] };
      const [comparison] = compare(ours, [theirs], ROUNDS) as [Comparison];
      printRow(`${name}, ${size.toLocaleString('en')} servers`, comparison, { ratio, megabytes: 1500 });
    }
  }
}

/** `npm test` against the first release's own. */
export function benchTests(scratch: string): void {
  const testsIn = (cwd: string): Job => ({ cwd, command: ['npm', 'test'] });
  const [comparison] = compare(testsIn(packageRoot), [testsIn(builtRelease(scratch))], ROUNDS) as [Comparison];
  printHeading('Ours', FIRST_RELEASE);
  printRow('npm test', comparison, { ratio: 0.5 });
}
