const SHOWN = 3;

/** "a, b or c" */
export function listOf(items: Iterable<string>, conjunction: 'and' | 'or' = 'and'): string {
  const all = [...items];
  return all.length < 2 ? all.join('') : `${all.slice(0, -1).join(', ')} ${conjunction} ${all.at(-1)}`;
}

/** "a, b, c and 4 more" */
export function someOf(names: readonly string[]): string {
  return listOf(names.length <= SHOWN + 1 ? names : [...names.slice(0, SHOWN), `${names.length - SHOWN} more`]);
}

/** "1 server", "2 servers" */
export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
