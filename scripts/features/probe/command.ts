import { UsageError } from '../../core/errors.ts';
import { checkInputNames, parseSettings } from '../../model/launch/given-inputs.ts';
import { selectServers, withDependencies } from '../../model/selection.ts';
import { readEnvFile } from '../../runtime/env-file.ts';
import { endBy, Interruption } from '../../runtime/process/interruption.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { catalogAtRef } from '../../workspace/git-base.ts';
import { findRoot } from '../../workspace/root.ts';
import { validate } from '../../workspace/validate.ts';
import { changedSince, withBaseLocks } from './changed.ts';
import { ProbeProgress } from './progress.ts';
import type { ProbeFlags } from './request.ts';
import { isFailure } from './result.ts';
import { probeSideBySide } from './side-by-side.ts';
import type { ProbeSubject } from './subject.ts';
import { loadForProbe, type ProbeWorkspace } from './workspace.ts';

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
  const options = { ...flags, root, catalog, set, file, env: process.env, text };
  const results = await probeSideBySide(subjects, options, report);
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
