import { groupBy } from '../core/groups.ts';
import type { Path } from '../core/json.ts';
import type { Finding } from '../documents/finding.ts';

/** Sorts a file's findings into those about each member of the collection at `list`, and the rest. */
export function findingsByServer(
  findings: readonly Finding[],
  list: Path,
): { of(key: string | number): Finding[]; rest: Finding[] } {
  const memberOf = ({ place: { path } }: Finding): string | undefined =>
    list.every((step, depth) => step === path[depth]) ? path[list.length]?.toString() : undefined;
  const groups = groupBy(findings, memberOf);
  return { of: (key) => groups.get(String(key)) ?? [], rest: groups.get(undefined) ?? [] };
}
