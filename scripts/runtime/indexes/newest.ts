import { countOf } from '../../core/words.ts';
import type { Settings } from '../../model/types.generated.ts';
import type { History, Published } from './history.ts';

const DEFAULT_MIN_AGE_DAYS = 3;
const DAY_MS = 86_400_000;

export interface Choice {
  /** The newest version that is old enough. */
  chosen?: Published;
  /** The newest of all, when it has yet to wait. */
  tooYoung?: Published;
  /** What a person should know of the wait: that a version was passed over, or that no age could be told. */
  notes: string[];
}

/** `--min-age`, else the registry's setting. */
export function minAgeOf(settings: Settings | undefined, flag: number | undefined): number {
  return flag ?? settings?.updates?.min_age_days ?? DEFAULT_MIN_AGE_DAYS;
}

/** Which version to pin. Given the present `pin`, which the history's order must know, only newer ones count. */
export function chooseVersion(history: History, minAgeDays: number, pin?: string): Choice {
  const isUndated = history.versions.every(({ date }) => date === undefined);
  const offered = candidatesIn(history, pin).sort((a, b) => history.order.compare(b.version, a.version));
  // Were a missing date to mean "too young" everywhere, no image or repository would ever move.
  const chosen = offered.find((version) => isUndated || isOldEnough(version, minAgeDays));
  const tooYoung = offered[0] === chosen ? undefined : offered[0];
  const notes = tooYoung ? [waitOf(tooYoung, minAgeDays)] : [];
  if (chosen && isUndated) notes.push(...undatedNotes(minAgeDays));
  return { chosen, tooYoung, notes };
}

function candidatesIn({ versions, order, named }: History, pin: string | undefined): Published[] {
  const isAbove = (version: string, other: string): boolean => order.compare(version, other) > 0;
  // A publisher keeps "latest" back on purpose, from a version that is not for everyone yet.
  const latest = named?.latest;
  const hasCeiling = latest !== undefined && order.knows(latest) && (pin === undefined || !isAbove(pin, latest));
  const usable = versions.filter(
    ({ version, withdrawn }) => !withdrawn && order.knows(version) && !(hasCeiling && isAbove(version, latest)),
  );
  const isStable = ({ version }: Published): boolean => order.leadsTo(version) === undefined;
  if (pin === undefined) return usable.some(isStable) ? usable.filter(isStable) : usable;
  // A pre-release may move to a later one of the same release.
  return usable.filter(
    (each) => isAbove(each.version, pin) && (isStable(each) || order.leadsTo(each.version) === order.leadsTo(pin)),
  );
}

export function isOldEnough({ date }: Published, minAgeDays: number): boolean {
  return minAgeDays === 0 || (date !== undefined && Date.now() - date >= minAgeDays * DAY_MS);
}

/** "2.0.0 is 1 day old, and the minimum age is 3 days" */
export function waitOf({ version, date }: Published, minAgeDays: number): string {
  const days = date === undefined ? undefined : Math.floor((Date.now() - date) / DAY_MS);
  const age = days === undefined ? 'has no date' : `is ${days < 1 ? 'less than a day' : countOf(days, 'day')} old`;
  return `${version} ${age}, and the minimum age is ${countOf(minAgeDays, 'day')}`;
}

export function undatedNotes(minAgeDays: number): string[] {
  return minAgeDays > 0 ? ['its index gives no dates, so the minimum age was not applied'] : [];
}
