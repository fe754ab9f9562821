import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { formatJson } from '../../core/json.ts';
import { writeFile, writeFiles } from '../../core/write.ts';
import { toServerJson } from '../../formats/server-json/write.ts';
import { catalogServer } from '../../model/catalog.ts';
import type { Job } from './measure.ts';
import { entryFile, sampleEntry, serverId, writeRegistry } from './registries.ts';
import { ROSTER } from './rows.ts';

export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);

const made = new Map<number, Record<string, Job>>();

/** A job for each command, on a registry of this size. */
export function jobsAt(scratch: string, size: number): Record<string, Job> {
  const jobs = made.get(size) ?? makeJobs(scratch, size);
  made.set(size, jobs);
  return jobs;
}

function makeJobs(scratch: string, size: number): Record<string, Job> {
  const cwd = writeRegistry(join(scratch, `${size}-locks`), size, 'yaml', true);
  const numbers = Array.from({ length: size }, (_, number) => number);
  const remove = (path: string) => (): void => rmSync(path, { recursive: true, force: true });

  // A pull request that bumps one server in a hundred.
  const settings = ['user.name=Bench', 'user.email=bench@example.com', 'commit.gpgsign=false', 'gc.auto=0'].flatMap(
    (setting) => ['-c', setting],
  );
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'Base'],
    ['repack', '-adq'],
  ])
    execFileSync('git', [...settings, ...args], { cwd });
  writeFiles(numbers.filter((number) => number % 100 === 1).map((number) => entryFile(cwd, number, 'yaml', '1.5.0')));

  const empty = writeRegistry(join(scratch, `${size}-import`), 0, 'yaml');
  const servers = numbers.map((number) => ({
    server: toServerJson(catalogServer(serverId(number), sampleEntry(number)), { namespace: 'com.example' }).json,
  }));
  const pages = Array.from({ length: size / 100 }, (_, page) => servers.slice(page * 100, page * 100 + 100));
  for (const [page, rows] of pages.entries())
    writeFile(join(empty, 'pages', `${page}.json`), formatJson({ servers: rows, metadata: { count: rows.length } }));
  const site = join(scratch, `${size}-site`);

  return {
    validate: { cwd, command: [...ROSTER, 'validate', '--strict'] },
    generate: { cwd, command: [...ROSTER, 'generate'], reset: remove(join(cwd, 'generated')) },
    diff: { cwd, command: [...ROSTER, 'diff', '--base', 'HEAD'] },
    import: {
      cwd: empty,
      command: [...ROSTER, 'import', 'pages', '--domain', 'code', '--status', 'active', '--safety-level', 'low'],
      reset: remove(join(empty, 'registry/servers')),
    },
    site: { cwd, command: [...ROSTER, 'site', '--out', site], reset: remove(site) },
  };
}
