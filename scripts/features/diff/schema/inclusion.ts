import { canonicalJson } from '../../../core/json.ts';
import { show } from '../quote.ts';
import { rangeOf, unmetLimits } from './bounds.ts';
import { type Case, casesOf, holds, narrow } from './cases.ts';
import { Undecided } from './evaluate.ts';
import { type Gap, gap } from './gap.ts';
import { type FindGaps, itemGaps, propertyGaps } from './members.ts';
import { ANYTHING, type Kind, type Term } from './term.ts';

const MAX_STEPS = 200_000;
// A definition that is used in many places would otherwise repeat its gaps without end.
const MAX_GAPS = 100;

const PLURAL: Record<Kind, string> = {
  null: 'null',
  boolean: 'booleans',
  integer: 'integers',
  fraction: 'fractions',
  string: 'strings',
  array: 'arrays',
  object: 'objects',
};

export const ANY_VALUE = 'any value';

/** Proves that one schema accepts every value of another, or says why it may not. No gap is a proof. */
export class Inclusion {
  #steps = 0;
  readonly #refuted = new Map<string, Gap[]>();
  /** Proved, or being proved. Assuming the latter is what lets a recursive schema end. */
  readonly #assumed = new Set<string>();
  readonly #assumedInOrder: string[] = [];
  readonly #declaredOnly: boolean;
  readonly #exact: Inclusion;

  /** With `declaredOnly`, values are taken to have no property of which their own schema says nothing. */
  constructor({ declaredOnly }: { declaredOnly: boolean }) {
    this.#declaredOnly = declaredOnly;
    this.#exact = declaredOnly ? new Inclusion({ declaredOnly: false }) : this;
  }

  readonly gaps: FindGaps = (given, wanted) => {
    if (wanted === ANYTHING || isAmong(wanted, given)) return [];
    const key = `${[...new Set(given.map(({ id }) => id))].sort()}>${wanted.id}`;
    const known = this.#assumed.has(key) ? [] : this.#refuted.get(key);
    if (known) return known;

    const mark = this.#assumedInOrder.push(key) - 1;
    this.#assumed.add(key);
    const cases = casesOf(given).flatMap((found) => this.#caseGaps(found, wanted));
    const distinct = [...new Map(cases.map((found) => [canonicalJson(found), found])).values()];
    const gaps = distinct.sort((a, b) => Number(b.isCertain) - Number(a.isCertain)).slice(0, MAX_GAPS);
    if (gaps.length > 0) {
      // Whatever was proved meanwhile may rest on the assumption that has just failed.
      for (const withdrawn of this.#assumedInOrder.splice(mark)) this.#assumed.delete(withdrawn);
      this.#refuted.set(key, gaps);
    }
    return gaps;
  };

  #caseGaps(given: Case, wanted: Term): Gap[] {
    if (++this.#steps > MAX_STEPS) throw new Undecided();
    if (wanted === ANYTHING || isAmong(wanted, given.terms)) return [];
    const { kind, terms, only } = given;
    if (only && (wanted.accepts(only.value) || !holds(given, only.value))) return [];
    if (wanted.kinds.length === 0) return [gap('values', ANY_VALUE)];
    if (only) return [gap('values', show(only.value))];
    if (!wanted.kinds.includes(kind)) return [gap('values', PLURAL[kind])];
    if (wanted.values)
      return listsEveryInteger(given, wanted) ? [] : [gap('values', `${PLURAL[kind]} outside ${show(wanted.values)}`)];

    return [
      ...unmetLimits(kind, terms, wanted).map((text) => gap('limit', text)),
      ...(kind === 'array' ? itemGaps(given, wanted, this.gaps) : []),
      ...(kind === 'object' ? propertyGaps(given, wanted, this.gaps, this.#declaredOnly) : []),
      ...wanted.all.flatMap((term) => this.#caseGaps(given, term)),
      ...wanted.unions.flatMap((union) => this.#unionGaps(given, union)),
      ...(wanted.not ? this.#overlapGaps(given, wanted.not, 'a "not" rule') : []),
      ...opaqueGaps(given, wanted),
    ];
  }

  #unionGaps(given: Case, { branches, isExclusive }: Term['unions'][number]): Gap[] {
    const overlaps = (index: number): Gap[] =>
      (isExclusive ? branches.toSpliced(index, 1) : []).flatMap((other) =>
        this.#overlapGaps(given, other, 'the rule that only one "oneOf" branch may match'),
      );
    const unchanged = branches.findIndex((branch) => isAmong(branch, given.terms));
    if (unchanged >= 0) return overlaps(unchanged);

    const attempts: Gap[][] = [];
    for (const [index, branch] of branches.entries()) {
      if (narrow(given, branch).length === 0) continue;
      const gaps = this.#caseGaps(given, branch);
      if (gaps.length === 0) return overlaps(index);
      // A branch that both sides have is there for other values than these.
      if (!isAmong(branch, given.siblings)) attempts.push(gaps);
    }
    attempts.sort((a, b) => a.length - b.length);
    // Several branches may cover together what none covers alone, but not one that needs a property that may be absent.
    const contenders = attempts.filter((gaps) => !gaps.some(({ type, path }) => type === 'required' && path === ''));
    const closest = contenders[0] ?? attempts[0];
    if (!closest) return [gap('values', describe(given, branches))];
    return contenders.length > 1 ? closest.map((found) => ({ ...found, isCertain: false })) : closest;
  }

  /** Why a value of the case may match a term that it must not. */
  #overlapGaps(given: Case, forbidden: Term, rule: string): Gap[] {
    if (isAmong(forbidden, given.excluded)) return [];
    const shared = narrow(given, forbidden).filter((part) => !part.only || holds(part, part.only.value));
    const isExcluded = (part: Case): boolean =>
      given.excluded.some((term) => this.#exact.#caseGaps(part, term).length === 0);
    if (shared.every(isExcluded)) return [];
    const isCertain = shared.some(({ only }) => only) || this.#exact.#caseGaps(given, forbidden).length === 0;
    return [gap('limit', rule, isCertain)];
  }
}

function isAmong(term: Term, others: readonly Term[]): boolean {
  return others.some((other) => other.fingerprint() === term.fingerprint());
}

function opaqueGaps({ kind, terms }: Case, wanted: Term): Gap[] {
  const known = terms.flatMap(({ opaque }) => opaque);
  return wanted.opaque
    .filter((rule) => (rule.kind ?? kind) === kind)
    .filter(
      (rule) => !known.some(({ keyword, fingerprint }) => keyword === rule.keyword && fingerprint === rule.fingerprint),
    )
    .map(({ keyword }) => {
      // These two refuse something whenever they are new; a new condition may never apply.
      const isCertain = /^(contains|unevaluated)/.test(keyword) && !known.some((rule) => rule.keyword === keyword);
      return gap('limit', `the "${keyword}" rule`, isCertain);
    });
}

/** Whether the case is a short run of integers that are all accepted. */
function listsEveryInteger({ kind, terms }: Case, wanted: Term): boolean {
  const { low, high } = rangeOf(kind, terms);
  const length = high.value - low.value + 1;
  if (kind !== 'integer' || !(length <= (wanted.values?.length ?? 0))) return false;
  return Array.from({ length }, (_, index) => low.value + index).every(wanted.accepts);
}

/** Names the values of a case for which a union has no branch. */
function describe({ kind, terms }: Case, branches: readonly Term[]): string {
  if (!branches.some((branch) => casesOf([branch]).some((found) => found.kind === kind))) return PLURAL[kind];
  const [name, tag] =
    terms.flatMap(({ properties }) => [...properties]).find(([, term]) => term.values?.length === 1) ?? [];
  return tag ? `objects whose ${show(name)} is ${show(tag.values?.[0])}` : `some ${PLURAL[kind]}`;
}
