import type { Path } from '../core/json.ts';
import type { Finding } from '../documents/finding.ts';

/** Sorts a file's findings into those about each member of the collection at `list`, and the rest. */
export function findingsByServer(
  findings: readonly Finding[],
  list: Path,
): { of(key: string | number): Finding[]; rest: Finding[] } {
  const groups = new Map<string, Finding[]>();
  const rest: Finding[] = [];
  for (const found of findings) {
    const { path } = found.place;
    const key = list.every((step, depth) => step === path[depth]) ? path[list.length] : undefined;
    if (key === undefined) rest.push(found);
    else if (!groups.get(String(key))?.push(found)) groups.set(String(key), [found]);
  }
  return { of: (key) => groups.get(String(key)) ?? [], rest };
}
