import { listOf } from './suggest.ts';

const SHOWN = 3;

/** Each distinct message once, with what it is about, since one habit of a format recurs in hundreds of servers. */
export function groupByMessage<T>(items: readonly T[], messageOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) if (!groups.get(messageOf(item))?.push(item)) groups.set(messageOf(item), [item]);
  return groups;
}

/** "a, b, c and 4 more" */
export function someOf(names: readonly string[]): string {
  return listOf(names.length <= SHOWN + 1 ? names : [...names.slice(0, SHOWN), `${names.length - SHOWN} more`]);
}
