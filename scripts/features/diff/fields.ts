import { canonicalJson, type JsonObject, own } from '../../core/json.ts';
import { isStartable } from '../../model/selection.ts';
import type { SafetyLevel, Status } from '../../model/types.generated.ts';
import { type ChangeClass, differs, type ReportChange } from './change.ts';
import { describeChange, describeEdit } from './quote.ts';

/** How a change to each field is classed. `skip` is for a field that is compared elsewhere. */
export type FieldClasses<T> = {
  [K in keyof T]?: ChangeClass | 'skip' | ((before: T[K], after: T[K], report: ReportChange) => void);
};

// Lists whose order means nothing.
const SETS = new Set(['tags', 'owners', 'capabilities', 'subdomains', 'choices', 'architecture']);

/** Reports every field that differs. One that `classes` does not name needs review, so a new field is never missed. */
export function compareFields<T extends object>(
  before: T,
  after: T,
  classes: FieldClasses<T>,
  report: ReportChange,
): void {
  for (const field of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const treatment = own(classes as FieldClasses<JsonObject>, field) ?? 'review';
    if (treatment === 'skip') continue;
    const [old, now] = [own(before as JsonObject, field), own(after as JsonObject, field)];
    if (!differs(old, now) || (SETS.has(field) && !differs(asSet(old), asSet(now)))) continue;
    if (typeof treatment === 'function') treatment(old, now, report);
    else report(treatment, describeChange(field, old, now), describeEdit(field, old, now));
  }
}

function asSet(value: unknown): unknown {
  return Array.isArray(value) ? value.map(canonicalJson).sort() : value;
}

/** A report whose messages begin with what they are about. */
export function about(subject: string, report: ReportChange): ReportChange {
  return (kind, message, edit) => report(kind, `${subject}: ${message}`, edit && `${subject}: ${edit}`);
}

/** For what an error kept out of the base: mending it looks like a new demand, and may be none. */
export function unsure(report: ReportChange): ReportChange {
  return (kind, message, edit) => {
    if (kind === 'breaking') report('review', `${message}, unless an error at the base hid that it was so already`);
    else report(kind, message, edit);
  };
}

const SAFETY_LEVELS: (SafetyLevel | null)[] = [null, 'low', 'medium', 'high', 'restricted'];

export function compareSafety(before: SafetyLevel | null, after: SafetyLevel | null, report: ReportChange): void {
  const isLowered = SAFETY_LEVELS.indexOf(after) < SAFETY_LEVELS.indexOf(before);
  const levels = `from ${before ?? 'unstated'} to ${after ?? 'unstated'}`;
  report(isLowered ? 'review' : 'cosmetic', `safety level ${isLowered ? 'lowered' : 'raised'} ${levels}`);
}

const MATURITY: Status[] = ['in_development', 'experimental', 'testing', 'active'];

export function compareStatus(before: Status | null, after: Status | null, report: ReportChange): void {
  const message = describeChange('status', before, after);
  const [wasUsable, isUsable] = [isStartable({ status: before }), isStartable({ status: after })];
  if (before === 'archived') report('review', `brought back from the archive, as ${after ?? 'unstated'}`);
  if (wasUsable && !isUsable) report('breaking', `${message}, so it can no longer be used`);
  else if (!wasUsable && isUsable) report('additive', `${message}, so it can now be used`);
  else if (after === null || after === 'deprecated') report('review', message);
  else {
    const isStepBack = before !== null && MATURITY.indexOf(after) < MATURITY.indexOf(before);
    report(isStepBack ? 'review' : 'cosmetic', message);
  }
}
