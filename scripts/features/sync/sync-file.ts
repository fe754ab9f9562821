import { existsSync } from 'node:fs';
import type { ConfigFile } from '../../clients/config-file.ts';
import { withFileLock } from '../../core/file-lock.ts';
import { writeFile } from '../../core/write.ts';
import { findServer, successorNote } from '../../model/selection.ts';
import { type FoundServer, readClientFile } from '../audit/index.ts';
import { describeWrite, openClientFile, serversOf } from '../config/index.ts';
import { type Owned, ownedIn, saveOwned } from './ownership.ts';
import { type Plan, planFile, startDigestOf, type Wanted } from './plan.ts';

export interface Outcome {
  /** One line for each server that changes. */
  changes: string[];
  notices: string[];
  plan: Plan;
}

interface Step extends Outcome {
  before: Owned[];
  /** Absent when the file stays as it is. */
  text?: string;
}

/** Brings one client's file into step, or with `isTrial` only says how. */
export async function syncFile(path: string, wanted: Wanted, isTrial: boolean): Promise<Outcome> {
  const trial = work(path, wanted);
  if (isTrial || (trial.text === undefined && !existsSync(path))) return trial;
  return withFileLock(path, () => {
    const step = work(path, wanted);
    if (step.text !== undefined) {
      // Until the file is replaced, either form of each server is ours. A run that is killed here loses track of none.
      saveOwned(path, [
        ...step.plan.owned,
        ...step.before.filter(({ key }) => !step.plan.owned.some((one) => one.key === key)),
      ]);
      writeFile(path, step.text);
    }
    const now = existsSync(path) ? serversOf(wanted.client, readClientFile(path).servers) : [];
    saveOwned(
      path,
      step.plan.owned.map((owned) => withStart(owned, now)),
    );
    return step;
  });
}

function withStart(owned: Owned, present: readonly FoundServer[]): Owned {
  const found = present.find(({ name }) => name === owned.key);
  return found ? { ...owned, starts: [startDigestOf(found)] } : owned;
}

function work(path: string, wanted: Wanted): Step {
  const { file, saved } = openClientFile(wanted.client, path);
  const present = saved === '' ? [] : serversOf(wanted.client, readClientFile(path).servers);
  const before = ownedIn(path);
  const plan = planFile(file, present, before, wanted);
  const text = file.with(
    plan.written,
    new Set(plan.removed.flatMap(({ key, id }) => (file.has(id) && id !== key ? [key] : [key, id]))),
  );
  return { before, plan, text: text === saved ? undefined : text, ...describe(file, plan, wanted) };
}

function describe(file: ConfigFile, plan: Plan, { catalog }: Wanted): Pick<Outcome, 'changes' | 'notices'> {
  const writes = plan.written.map((placement) => describeWrite(file, placement));
  const removals = plan.removed.map(({ key, id }) => {
    const listed = findServer(catalog, id);
    const reason =
      listed?.status === 'archived' ? `is archived${successorNote(listed)}` : 'is no longer listed for you';
    return `Remove ${key}, which ${reason}`;
  });
  return {
    changes: [...writes.flatMap(({ change }) => change ?? []), ...removals],
    notices: [...plan.notices, ...writes.flatMap(({ change, notices }) => (change ? notices : []))],
  };
}
