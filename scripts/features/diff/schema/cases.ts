import { canonicalJson } from '../../../core/json.ts';
import { rangeOf } from './bounds.ts';
import { matches, Undecided } from './evaluate.ts';
import { ANYTHING, KINDS, type Kind, kindOf, type Term } from './term.ts';

/** One way to satisfy a schema: a kind of value, with one branch taken in every union. */
export interface Case {
  kind: Kind;
  /** Every one of these holds. */
  terms: Term[];
  /** None of these holds: the other branches of a `oneOf`, and what `not` names. */
  excluded: Term[];
  /** The branches that were not taken. */
  siblings: Term[];
  /** Present when the case is this one value. */
  only?: { value: unknown };
}

type Choice = Omit<Case, 'kind' | 'only'> & { kinds: readonly Kind[] };

const MAX_CHOICES = 2000;
// How far into required properties to look for a contradiction, such as two values of a discriminator.
const EMPTINESS_DEPTH = 3;

/** Cases that together hold every value that all these terms accept. They may hold more, never less. */
export function casesOf(terms: readonly Term[], depth = EMPTINESS_DEPTH): Case[] {
  return choose([{ kinds: KINDS, terms: [], excluded: [], siblings: [] }], terms)
    .flatMap(splitByKind)
    .filter((found) => !isEmpty(found, depth));
}

/** The parts of a case that may satisfy a term too. When there are none, none of its values does. */
export function narrow(whole: Case, term: Term): Case[] {
  return choose([{ ...whole, kinds: [whole.kind] }], [term])
    .flatMap(splitByKind)
    .filter((found) => !isEmpty(found, EMPTINESS_DEPTH));
}

function choose(start: Choice[], terms: readonly Term[]): Choice[] {
  return terms.reduce((choices, term) => capped(choices.flatMap((choice) => add(choice, term))), start);
}

function add(choice: Choice, term: Term): Choice[] {
  if (term === ANYTHING || choice.terms.includes(term)) return [choice];
  const kinds = choice.kinds.filter((kind) => term.kinds.includes(kind));
  if (kinds.length === 0) return [];
  const excluded = term.not ? [...choice.excluded, term.not] : choice.excluded;
  let choices = choose([{ kinds, terms: [...choice.terms, term], excluded, siblings: choice.siblings }], term.all);
  for (const { branches, isExclusive } of term.unions) {
    const take = (from: Choice, branch: Term, index: number): Choice[] => {
      const others = branches.toSpliced(index, 1);
      const excluded = isExclusive ? [...from.excluded, ...others] : from.excluded;
      return add({ ...from, excluded, siblings: [...from.siblings, ...others] }, branch);
    };
    if (choices.length * branches.length > MAX_CHOICES) throw new Undecided();
    choices = capped(choices.flatMap((from) => branches.flatMap((branch, index) => take(from, branch, index))));
  }
  return choices;
}

function capped(choices: Choice[]): Choice[] {
  if (choices.length > MAX_CHOICES) throw new Undecided();
  return choices;
}

function splitByKind({ kinds, ...choice }: Choice): Case[] {
  const single = (value: unknown): Case => ({ ...choice, kind: kindOf(value), only: { value } });
  const [listed, ...alsoListed] = choice.terms.flatMap(({ values }) => (values ? [values] : []));
  if (listed) {
    const others = alsoListed.map((values) => new Set(values.map(canonicalJson)));
    const shared = listed.filter((value) => others.every((values) => values.has(canonicalJson(value))));
    return shared.map(single).filter(({ kind }) => kinds.includes(kind));
  }
  return kinds.flatMap((kind) => {
    if (kind === 'null') return [single(null)];
    return kind === 'boolean' ? [single(true), single(false)] : [{ ...choice, kind }];
  });
}

/** Whether a case that is one value really has it. Asked late, since it compiles a validator. */
export function holds({ terms, excluded }: Case, value: unknown): boolean {
  return terms.every((term) => term.accepts(value)) && !excluded.some((term) => term.accepts(value));
}

function isEmpty(found: Case, depth: number): boolean {
  if (found.excluded.includes(ANYTHING)) return true;
  if (found.only) return false;
  const { low, high } = rangeOf(found.kind, found.terms);
  if (low.value > high.value || (low.value === high.value && (low.isExclusive || high.isExclusive))) return true;
  if (found.kind !== 'object' || depth === 0) return false;
  return requiredBy(found).some(
    (name) =>
      casesOf(
        found.terms.flatMap((term) => propertyTerms(term, name)),
        depth - 1,
      ).length === 0,
  );
}

export function requiredBy({ terms }: Case): string[] {
  return [...new Set(terms.flatMap((term) => term.required))];
}

/** What one term asks of the property with this name. */
export function propertyTerms(term: Term, name: string): Term[] {
  const found = [...term.patterns].filter(([pattern]) => matches(pattern, name)).map(([, matched]) => matched);
  const declared = term.properties.get(name);
  if (declared) found.push(declared);
  return found.length > 0 ? found : [term.additional];
}
