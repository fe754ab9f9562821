import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import { RosterError, UsageError } from '../../core/errors.ts';
import { checkInputNames, parseSettings } from '../../model/launch/given-inputs.ts';
import { selectServers, withDependencies } from '../../model/selection.ts';
import { readEnvFile } from '../../runtime/env-file.ts';
import { endBy, Interruption, interruptibly } from '../../runtime/process/interruption.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { catalogAtRef } from '../../workspace/git-base.ts';
import { findRoot } from '../../workspace/root.ts';
import { validate } from '../../workspace/validate.ts';
import { changedSince, withBaseLocks } from './changed.ts';
import { type ProbeOptions, probeServer } from './probe-server.ts';
import { ProbeProgress } from './progress.ts';
import type { ProbeFlags } from './request.ts';
import { isFailure, type ProbeResult } from './result.ts';
import type { ProbeSubject } from './subject.ts';
import { loadForProbe, type ProbeWorkspace, writeLock } from './workspace.ts';

/** Probes the chosen servers and sets the exit code. */
export async function probeCommand(ids: readonly string[], flags: ProbeFlags, terminal: Terminal): Promise<void> {
  const ways = [ids.length > 0, flags.all, flags.changedSince !== undefined].filter(Boolean).length;
  if (ways === 0) {
    throw new UsageError(
      "probe runs other people's code, so say which servers",
      'give ids, --changed-since REF or --all',
    );
  }
  if (ways > 1) throw new UsageError('give ids, --changed-since or --all, not two of them');
  const root = findRoot(flags.root);
  const workspace = loadForProbe(root, flags.write ?? false);
  const { catalog, text } = workspace;
  const subjects = choose(ids, flags, workspace, root, terminal);
  const set = parseSettings(flags.set);
  // Every shard and every pull request is given the same flags, whichever servers fall to it.
  checkInputNames(Object.keys(set), withDependencies(catalog, selectServers(catalog, ids)));
  const file = flags.envFile === undefined ? undefined : readEnvFile(flags.envFile);

  const report = new ProbeProgress(flags.format, root, subjects.length, terminal);
  const results = await interruptibly((signal) => {
    setMaxListeners(0, signal);
    const options = { ...flags, root, catalog, set, file, env: process.env, text, signal };
    return probeSideBySide(subjects, flags.jobs, options, report);
  }).finally(() => report.clearProgress());
  if (results instanceof Interruption) return endBy(results.signal, terminal);

  report.finish(results);
  if (results.some(({ wrote }) => wrote)) {
    if (validate({ root }).ok) terminal.notice('Run "npm run generate" to bring the catalog up to date.');
    else terminal.warn('the registry has errors with the new locks: run "npm run validate"');
  }
  if (results.some(isFailure)) terminal.exitCode = 1;
}

function choose(
  ids: readonly string[],
  flags: ProbeFlags,
  workspace: ProbeWorkspace,
  root: string,
  terminal: Terminal,
): ProbeSubject[] {
  let chosen = selectServers(workspace.catalog, ids).map(({ id }) => workspace.subjects.get(id) as ProbeSubject);
  if (flags.changedSince === undefined) chosen = withBaseLocks(chosen, root);
  else {
    const base = catalogAtRef(root, flags.changedSince);
    for (const line of base.notices) terminal.notice(line);
    chosen = changedSince(base, workspace, root);
  }
  const { index, count } = flags.shard ?? { index: 1, count: 1 };
  return chosen
    .filter((_, position) => position % count === index - 1)
    .map((subject) => (flags.everySource ? { ...subject, alsoTry: subject.server.sources } : subject));
}

async function probeSideBySide(
  subjects: readonly ProbeSubject[],
  jobs: number,
  options: ProbeOptions,
  report: ProbeProgress,
): Promise<ProbeResult[]> {
  const limit = pLimit(jobs);
  const probes = subjects.map((subject) =>
    limit(async () => {
      options.signal.throwIfAborted();
      report.begin(subject);
      const result = await probeAndLock(subject, options);
      report.end(subject, result);
      return result;
    }),
  );
  // After an interruption, each still has its processes to stop.
  await Promise.allSettled(probes);
  return Promise.all(probes);
}

async function probeAndLock(subject: ProbeSubject, options: ProbeOptions): Promise<ProbeResult> {
  const { result, lock } = await probeServer(subject, options);
  options.signal.throwIfAborted();
  if (!lock) return result;
  try {
    writeLock(options.root, subject.lockFile, lock);
  } catch (error) {
    if (!(error instanceof RosterError)) throw error;
    return { ...result, verdict: 'unhealthy', detail: error.message };
  }
  const detail = [`wrote ${subject.lockFile}`, result.detail].filter(Boolean).join('\n');
  return { ...result, detail, wrote: subject.lockFile };
}
