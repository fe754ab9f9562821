import { canonicalJson } from '../../core/json.ts';
import { maskSecrets } from '../../secrets/masking.ts';

/** Most serious first. */
export const CHANGE_CLASSES = ['breaking', 'review', 'additive', 'cosmetic'] as const;
export type ChangeClass = (typeof CHANGE_CLASSES)[number];

export interface Change {
  class: ChangeClass;
  server?: string;
  /** The tool's id in the catalog. */
  tool?: string;
  message: string;
}

/** What `diff --format json` prints. */
export interface Diff {
  bump: 'major' | 'minor' | 'patch' | 'none';
  changes: Change[];
}

/** Records a change of whatever is being compared. */
export type ReportChange = (kind: ChangeClass, message: string) => void;

export function differs(before: unknown, after: unknown): boolean {
  if (before === after) return false;
  return JSON.stringify(before) !== JSON.stringify(after) && canonicalJson(before) !== canonicalJson(after);
}

/** The items of the first list that the second lacks. */
export function without<T>(items: Iterable<T>, others: Iterable<T>): T[] {
  const excluded = new Set(others);
  return [...new Set(items)].filter((item) => !excluded.has(item));
}

const SHOWN_CHARACTERS = 240;
const CONTEXT_CHARACTERS = 40;

/** A value for a message, cut to a readable length. */
export function show(value: unknown, from = 0): string {
  const text = maskSecrets(canonicalJson(value));
  const end = from + SHOWN_CHARACTERS;
  return `${from > 0 ? '…' : ''}${text.slice(from, end).toWellFormed()}${text.length > end ? '…' : ''}`;
}

/** Says how a value changed. Long values are shown from where they part, so an appended sentence is not cut off. */
export function describeChange(name: string, before: unknown, after: unknown): string {
  if (before === undefined || before === null) return `${name} is now ${show(after)}`;
  if (after === undefined || after === null) return `${name} is no longer set; it was ${show(before)}`;
  const [old, now] = [maskSecrets(canonicalJson(before)), maskSecrets(canonicalJson(after))];
  let shared = 0;
  while (shared < old.length && old[shared] === now[shared]) shared++;
  const from = Math.max(old.length, now.length) > SHOWN_CHARACTERS ? Math.max(0, shared - CONTEXT_CHARACTERS) : 0;
  return `${name} changed from ${show(before, from)} to ${show(after, from)}`;
}
