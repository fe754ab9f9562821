import { ANYTHING, type Part, type Rules, UNREAD } from './parts.ts';
import type { Solver } from './solver.ts';

/** Which properties an object may have. */
export interface Outline {
  names: Set<string>;
  required: Set<string>;
  /**
   * What the schema says of other names. Where it lists properties and says nothing, the type has no place for others,
   * which is what makes a misspelt one in a literal an error.
   */
  others: 'refused' | 'unmentioned' | { parts: Part[]; prefixes?: readonly string[] };
}

export function outlineOf(rules: readonly Rules[], solver: Solver): Outline {
  const required = new Set(rules.flatMap((rule) => rule.required ?? []));
  const names = new Set([...rules.flatMap((rule) => [...(rule.properties?.keys() ?? [])]), ...required]);
  solver.spend(names.size);

  const { kinds, values } = solver.range(solver.flatten(rules.flatMap((rule) => rule.propertyNames ?? [])).rules);
  const onlyNames = kinds.includes('string') ? values?.filter(([, kind]) => kind === 'string') : [];
  for (const [literal] of onlyNames ?? []) names.add(JSON.parse(literal));
  return { names, required, others: onlyNames ? 'refused' : othersOf(rules, solver) };
}

function othersOf(rules: readonly Rules[], solver: Solver): Outline['others'] {
  const stated = rules.flatMap((rule) => rule.others ?? []);
  const parts = stated.length > 0 ? stated : solver.unevaluated(rules, 'unevaluatedProperties');
  const isListed = rules.some((rule) => rule.listsProperties);
  const unread = rules.includes(UNREAD.rules) ? [UNREAD] : [];
  if (parts === 'unsure') {
    const allowsSome = rules.some(({ unevaluatedProperties: part }) => part && !solver.allowsNothing([part]));
    return isListed && !allowsSome && unread.length === 0 ? 'unmentioned' : { parts: [ANYTHING] };
  }
  if (solver.allowsNothing(parts)) return 'refused';
  if (isListed && parts.length === 0 && unread.length === 0) return 'unmentioned';
  const narrowest = rules.find(({ prefixes }) => prefixes && solver.allowsNothing([prefixes.unmatched]));
  return { parts: [...parts, ...unread], prefixes: narrowest?.prefixes?.texts };
}
