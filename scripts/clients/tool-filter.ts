import { isObject, type JsonObject, own } from '../core/json.ts';
import type { ToolGate } from '../model/tool-gate.ts';
import type { Client } from './client.ts';

/** The keys with which a client does all that the gate asks, or undefined when it cannot. */
export function nativeFilter({ filterKeys = {} }: Client, gate: ToolGate): JsonObject | undefined {
  if (!gate.reason) return {};
  const { filter } = gate;
  if (!filter) return undefined;
  const [key, names] = 'only' in filter ? [filterKeys.only, filter.only] : [filterKeys.except, filter.except];
  return key === undefined ? undefined : { [key]: names };
}

/** The part of an entry that is its tool filter. */
export function filterOf({ filterKeys = {} }: Client, entry: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(entry).filter(([key]) => Object.values(filterKeys).includes(key)));
}

/**
 * Our filter, narrowed by what the user has switched off in theirs. `ourFormer` is what we wrote there last. Without
 * it, all of the file's counts as the user's. A key that is to go has the value undefined.
 */
export function mergedFilter(
  { filterKeys = {} }: Client,
  entry: JsonObject,
  old: unknown,
  ourFormer: JsonObject = {},
): JsonObject {
  const merged: JsonObject = {};
  for (const [kind, key] of Object.entries(filterKeys)) {
    const [ours, former] = [entry, ourFormer].map((holder) => own(holder, key) as string[] | undefined);
    const theirs = isObject(old) ? own(old, key) : undefined;
    if (!Array.isArray(theirs)) {
      if (ours) merged[key] = ours;
    } else merged[key] = kind === 'except' ? hidden(ours, theirs, former) : shown(ours, theirs, former);
  }
  return merged;
}

function hidden(ours: string[] = [], theirs: unknown[], former: unknown[] = []): unknown[] | undefined {
  const names = [
    ...new Set([...theirs.filter((name) => !former.includes(name) || ours.includes(name as string)), ...ours]),
  ];
  return names.length > 0 || theirs.length === 0 ? names : undefined;
}

function shown(ours: string[] | undefined, theirs: unknown[], former: string[] | undefined): unknown[] | undefined {
  const isKnown = former !== undefined && !former.includes('*');
  const takenOut = isKnown ? former.filter((name) => !theirs.includes(name)) : [];
  if (theirs.includes('*') || (isKnown && takenOut.length === 0)) return ours ?? (isKnown ? undefined : theirs);
  if (!ours || ours.includes('*')) return theirs;
  return ours.filter((name) => (isKnown ? !takenOut.includes(name) : theirs.includes(name)));
}
