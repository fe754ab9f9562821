import { without } from '../change.ts';
import { show } from '../quote.ts';
import { rangeOf } from './bounds.ts';
import { type Case, narrow, propertyTerms, requiredBy } from './cases.ts';
import { below, type Gap, gap, propertyStep } from './gap.ts';
import { ANY_STRING, ANYTHING, type Term } from './term.ts';

/** Why `wanted` may refuse a value that all the `given` terms accept. */
export type FindGaps = (given: readonly Term[], wanted: Term) => Gap[];

/** Compares an array position by position, and then everything past the longest tuple. */
export function itemGaps({ terms }: Case, wanted: Term, findGaps: FindGaps): Gap[] {
  const longest = Math.max(...[...terms, wanted].map(({ prefix }) => prefix.length));
  const positions = Math.min(longest + 1, rangeOf('array', terms).high.value);
  return Array.from({ length: positions }, (_, index) => {
    const at = ({ prefix, rest }: Term): Term => prefix[index] ?? rest;
    return below(
      longest === 0 ? '[]' : `[${index}${index === longest ? '…' : ''}]`,
      findGaps(terms.map(at), at(wanted)),
    );
  }).flat();
}

/** With `declaredOnly`, a property of which the case says nothing is taken to be absent. */
export function propertyGaps(given: Case, wanted: Term, findGaps: FindGaps, declaredOnly: boolean): Gap[] {
  const { terms } = given;
  const required = new Set(requiredBy(given));
  const declared = new Set(terms.flatMap(namesIn));
  const termsOf = (name: string): Term[] => terms.flatMap((term) => propertyTerms(term, name));
  const isAbsent = (name: string): boolean =>
    declaredOnly &&
    !declared.has(name) &&
    termsOf(name).every((term) => term === ANYTHING) &&
    // A caller may mix the properties of branches that do not exclude each other.
    !given.siblings.some((sibling) =>
      narrow(given, sibling).some((both) => both.terms.flatMap(namesIn).includes(name)),
    );

  const gaps = without(wanted.required, required).map((name): Gap => ({ ...gap('required', show(name)), name }));
  for (const [name, needs] of wanted.dependents) {
    const ensured = [name, ...required, ...terms.flatMap(({ dependents }) => dependents.get(name) ?? [])];
    const missing =
      wanted.properties.has(name) && isAbsent(name) ? [] : needs.filter((need) => !ensured.includes(need));
    gaps.push(...missing.map((need) => gap('required', `${show(need)} along with ${show(name)}`)));
  }
  for (const name of new Set([...declared, ...wanted.properties.keys()])) {
    if (isAbsent(name)) continue;
    for (const term of propertyTerms(wanted, name))
      gaps.push(...below(propertyStep(name), findGaps(termsOf(name), term)));
  }
  gaps.push(...otherPropertyGaps(terms, wanted, findGaps));

  const closed = terms.find(({ additional, patterns }) => additional.kinds.length === 0 && patterns.size === 0);
  const hasOnlyFitNames =
    closed && wanted.names !== ANYTHING && [...closed.properties.keys()].every(wanted.names.accepts);
  if (!hasOnlyFitNames)
    gaps.push(...below('.(name)', findGaps([ANY_STRING, ...terms.map(({ names }) => names)], wanted.names)));
  return gaps;
}

function namesIn({ properties, required, dependents, opaque }: Term): string[] {
  return [...properties.keys(), ...required, ...[...dependents].flat(2), ...opaque.flatMap(({ mentions }) => mentions)];
}

/** Compares the properties that neither side names: those that match a pattern, and those that match none. */
function otherPropertyGaps(terms: readonly Term[], wanted: Term, findGaps: FindGaps): Gap[] {
  const unpatterned = terms.filter(({ patterns }) => patterns.size === 0).map(({ additional }) => additional);
  const matching = (pattern: string): Term[] => [
    ...unpatterned,
    ...terms.flatMap(({ patterns }) => patterns.get(pattern) ?? []),
  ];
  const gaps = [...wanted.patterns].flatMap(([pattern, term]) =>
    below(`./${pattern}/`, findGaps(matching(pattern), term)),
  );

  const dropped = terms
    .flatMap(({ patterns }) => [...patterns.keys()])
    .filter((pattern) => !wanted.patterns.has(pattern));
  for (const pattern of dropped) gaps.push(...below(`./${pattern}/`, findGaps(matching(pattern), wanted.additional)));
  return [
    ...gaps,
    ...below(
      '.*',
      findGaps(
        terms.map(({ additional }) => additional),
        wanted.additional,
      ),
    ),
  ];
}
