import { diffWordsWithSpace } from 'diff';
import { canonicalJson } from '../../core/json.ts';
import { maskSecrets } from '../../secrets/masking.ts';

const PROSE = new Set(['description', 'title', 'notes']);
const LONGEST_QUOTED_WHOLE = 240;
const CONTEXT_CHARACTERS = 40;
/** Two texts that differ in more words than this are quoted whole, since comparing them takes quadratic time. */
const MOST_EDITS = 400;

/** A value for a message, whole. Tag characters and variation selectors are escaped: a model reads them, a person cannot. */
export function show(value: unknown): string {
  return maskSecrets(canonicalJson(value)).replace(
    /[\u{E0000}-\u{E0FFF}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16).toUpperCase()}}`,
  );
}

/** Says how a value changed. Of long prose it quotes every changed span, and leaves out only what stayed the same. */
export function describeChange(field: string, before: unknown, after: unknown, name = field): string {
  if (before === undefined || before === null) return `${name} is now ${show(after)}`;
  if (after === undefined || after === null) return `${name} is no longer set; it was ${show(before)}`;
  const isProse = PROSE.has(field) && typeof before === 'string' && typeof after === 'string';
  const isLong = isProse && Math.max(before.length, after.length) > LONGEST_QUOTED_WHOLE;
  const spans = isLong ? changedSpans(maskSecrets(before), maskSecrets(after)) : [];
  const pairs = spans.length > 0 ? spans : [{ old: before, now: after }];
  return `${name} changed ${pairs.map(({ old, now }) => `from ${show(old)} to ${show(now)}`).join(', and ')}`;
}

/** Each place where two texts differ, with a little of what is around it. Places that are close become one. */
function changedSpans(before: string, after: string): { old: string; now: string }[] {
  const parts = diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS }) ?? [];
  if (!parts.some(({ added, removed }) => added || removed)) return [];
  let span = { old: '', now: '' };
  const spans = [span];
  for (const [index, { value, added, removed }] of parts.entries()) {
    const [isFirst, isLast] = [index === 0, index === parts.length - 1];
    if (added || removed || value.length <= 2 * CONTEXT_CHARACTERS) {
      if (!added) span.old += value;
      if (!removed) span.now += value;
      continue;
    }
    const ending = `${value.slice(0, CONTEXT_CHARACTERS).toWellFormed()}…`;
    const opening = `…${value.slice(-CONTEXT_CHARACTERS).toWellFormed()}`;
    if (isFirst) spans.pop();
    else Object.assign(span, { old: span.old + ending, now: span.now + ending });
    span = { old: opening, now: opening };
    if (!isLast) spans.push(span);
  }
  return spans;
}

/** What was done to a description, without the words around it, so that the same edit of many reads the same. */
export function describeEdit(field: string, before: unknown, after: unknown, name = field): string | undefined {
  if (field !== 'description' || typeof before !== 'string' || typeof after !== 'string') return undefined;
  const [old, now] = [wordsOf(before), wordsOf(after)];
  const shorter = Math.min(old.length, now.length);
  let start = 0;
  while (start < shorter && old[start] === now[start]) start++;
  let end = 0;
  while (start + end < shorter && old.at(-1 - end) === now.at(-1 - end)) end++;
  const lost = old.slice(start, old.length - end).join('');
  const gained = now.slice(start, now.length - end).join('');
  if (lost === '') return gained === '' ? undefined : `${name} gained ${show(gained)}`;
  return gained === '' ? `${name} lost ${show(lost)}` : `${name} has ${show(gained)} in place of ${show(lost)}`;
}

function wordsOf(text: string): string[] {
  return maskSecrets(text).match(/[\p{L}\p{N}]+|./gsu) ?? [];
}

/** `version "1.0.0", args ["-q"]`: an object's fields, less those that are named and those that hold nothing. */
export function showFields(object: object, except: readonly string[]): string {
  const isEmpty = (value: unknown): boolean => ['null', '[]', '{}'].includes(canonicalJson(value));
  const fields = Object.entries(object).filter(([name, value]) => !except.includes(name) && !isEmpty(value));
  return fields.map(([name, value]) => `${name} ${show(value)}`).join(', ');
}
