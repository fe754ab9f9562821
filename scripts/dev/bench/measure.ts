import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Cost {
  /** Seconds of user and system time, children included. */
  cpu: number;
  wall: number;
  megabytes: number;
}

export interface Job {
  cwd: string;
  command: string[];
  /** Undoes the last run, so that each is a first run. */
  reset?: () => void;
}

/** Runs a job under GNU time. A job that fails has measured nothing, so it stops the benchmark. */
function measure({ cwd, command, reset }: Job): Cost {
  reset?.();
  const report = join(tmpdir(), `roster-bench-time-${process.pid}`);
  const started = performance.now();
  const { status, error, stderr } = spawnSync('time', ['-f', '%U %S %M', '-o', report, ...command], {
    cwd,
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  const wall = (performance.now() - started) / 1000;
  if (error) throw new Error(`the benchmark needs GNU time on PATH: ${error.message}`);
  if (status !== 0) throw new Error(`${command.join(' ')} failed:\n${stderr.slice(0, 2000)}`);
  const [user = 0, system = 0, kibibytes = 0] = readFileSync(report, 'utf8').trim().split(' ').map(Number);
  rmSync(report);
  return { cpu: user + system, wall, megabytes: (kibibytes * 1024) / 1e6 };
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

function medianCost(costs: readonly Cost[]): Cost {
  const of = (field: keyof Cost): number => median(costs.map((cost) => cost[field]));
  return { cpu: of('cpu'), wall: of('wall'), megabytes: of('megabytes') };
}

export interface Comparison {
  subject: Cost;
  baseline: Cost;
  ratio: Cost;
}

/** Runs the jobs in turn, so that a busy spell hits them alike, and compares the subject with each baseline. */
export function compare(subject: Job, baselines: readonly Job[], rounds: number): Comparison[] {
  const runs = Array.from({ length: rounds }, () => ({ ours: measure(subject), others: baselines.map(measure) }));
  return baselines.map((_, index) => {
    const pairs = runs.map(({ ours, others }) => [ours, others[index] as Cost] as const);
    return {
      subject: medianCost(pairs.map(([ours]) => ours)),
      baseline: medianCost(pairs.map(([, theirs]) => theirs)),
      ratio: medianCost(
        pairs.map(([a, b]) => ({ cpu: a.cpu / b.cpu, wall: a.wall / b.wall, megabytes: a.megabytes / b.megabytes })),
      ),
    };
  });
}
