import { statSync } from 'node:fs';
import pLimit from 'p-limit';
import { UsageError } from '../../core/errors.ts';
import { formatJson } from '../../core/json.ts';
import { paintFor } from '../../core/paint.ts';
import { checkInputNames, parseSettings } from '../../model/launch/given-inputs.ts';
import type { ServerRecord } from '../../model/registry.ts';
import { withDependencies } from '../../model/selection.ts';
import { readEnvFile } from '../../runtime/env-file.ts';
import { Lookups } from '../../runtime/indexes/lookups.ts';
import { minAgeOf } from '../../runtime/indexes/newest.ts';
import { endBy, Interruption, interruptibly } from '../../runtime/process/interruption.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { findRoot } from '../../workspace/root.ts';
import { loadValidRegistry } from '../../workspace/validate.ts';
import { compare, type Pin, type Standing, serversToSurvey, shortVersion, survey } from '../outdated/index.ts';
import { loadForProbe, type ProbeSubject } from '../probe/index.ts';
import { apply } from './apply.ts';
import { movedFile } from './drafts.ts';
import { type Move, replacementsFor } from './move.ts';
import { readProof, saveProof } from './proof-folder.ts';
import { type Proof, prove } from './prove.ts';
import { prettyResult, totals } from './report.ts';
import { updateServer } from './update-server.ts';
import { compareWith } from './wanted.ts';

export interface UpdateOptions {
  root?: string;
  all?: boolean;
  to?: string;
  minAge?: number;
  dryRun?: boolean;
  saveProof?: string;
  fromProof?: string;
  timeout?: number;
  envFile?: string;
  set?: string[];
  jobs: number;
  format: 'pretty' | 'json';
}

export async function updateCommand(ids: readonly string[], options: UpdateOptions, terminal: Terminal): Promise<void> {
  checkUsage(ids, options);
  const root = findRoot(options.root);
  const registry = loadValidRegistry(root);
  const settings = registry.settings?.value;
  const { catalog, subjects, text } = loadForProbe(root, false);
  const servers = serversToSurvey(catalog, ids, terminal);
  const set = parseSettings(options.set);
  checkInputNames(Object.keys(set), withDependencies(catalog, servers));
  const file = options.envFile === undefined ? undefined : readEnvFile(options.envFile);
  const [sideBySide, inTurn] = [pLimit(options.jobs), pLimit(1)];

  async function carryOut(id: string, moves: Move[], signal: AbortSignal): Promise<Proof> {
    signal.throwIfAborted();
    const subject = subjects.get(id) as ProbeSubject;
    // Nothing is started for a pin that could not be written anyway.
    movedFile(
      registry.servers.find((record) => record.id === id) as ServerRecord,
      replacementsFor(subject.server, moves),
    );
    if (options.dryRun) return { isProven: true, notes: [] };
    if (!options.fromProof)
      terminal.notice(`Trying ${id} at ${moves.map(({ to }) => shortVersion(to)).join(' and ')}, which runs its code`);
    const proof = options.fromProof
      ? readProof(options.fromProof, subject, moves)
      : await prove(subject, moves, {
          root,
          catalog,
          text,
          set,
          file,
          env: process.env,
          timeout: options.timeout,
          signal,
        });
    if (options.saveProof) {
      saveProof(options.saveProof, id, moves, proof);
      return proof;
    }
    const notes = await inTurn(() => {
      signal.throwIfAborted();
      return apply(root, subject, moves, proof.lock);
    });
    return { ...proof, notes: [...proof.notes, ...notes] };
  }

  const results = await interruptibly(async (signal) => {
    const lookups = new Lookups({ env: process.env, signal, report: () => {} });
    const standingOf = (pin: Pin): Promise<Standing> =>
      options.to === undefined
        ? compare(pin, lookups, minAgeOf(settings, options.minAge))
        : compareWith(options.to, pin, lookups);
    const updates = (await survey(servers, settings, standingOf, terminal)).map(async (surveyed) => {
      const result = await updateServer(surveyed, (moves) =>
        sideBySide(() => carryOut(surveyed.server.id, moves, signal)),
      );
      const isNews = ids.length > 0 || result.outcome !== 'unchanged' || result.detail;
      if (options.format === 'pretty' && isNews) terminal.print(prettyResult(result, paintFor(terminal.stdout)));
      return result;
    });
    // After an interruption, each still has its processes to stop or its files to finish.
    await Promise.allSettled(updates);
    return Promise.all(updates);
  });
  if (results instanceof Interruption) return endBy(results.signal, terminal);

  terminal.print(options.format === 'json' ? formatJson({ results }) : totals(results));
  if (options.dryRun) terminal.notice('This was a dry run: nothing was started or written.');
  if (results.some(({ outcome }) => outcome === 'failed')) terminal.exitCode = 1;
}

function checkUsage(ids: readonly string[], { all, to, saveProof, fromProof }: UpdateOptions): void {
  if (ids.length === 0 && !all)
    throw new UsageError("update runs other people's code, so say which servers", 'give ids or --all');
  if (ids.length > 0 && all) throw new UsageError('give ids or --all, not both');
  for (const [flag, value] of Object.entries({ '--to': to, '--save-proof': saveProof, '--from-proof': fromProof })) {
    if (value !== undefined && ids.length !== 1) throw new UsageError(`${flag} is for one server`, 'give its id');
  }
  if (fromProof !== undefined && !statSync(fromProof, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`${fromProof} is not a folder`, 'give the one that --save-proof wrote');
  }
}
