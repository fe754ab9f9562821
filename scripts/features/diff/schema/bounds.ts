import { show } from '../quote.ts';
import { isNumber, type Kind, NOTHING, type Term } from './term.ts';

interface Bound {
  value: number;
  isExclusive: boolean;
  /** As the schema words it. */
  text?: string;
}

const SIZE_OF: Partial<Record<Kind, string>> = { string: 'Length', array: 'Items', object: 'Properties' };

/** The tightest bounds that these terms put on a number, or on the size of a string, an array or an object. */
export function rangeOf(kind: Kind, terms: readonly Term[]): { low: Bound; high: Bound } {
  const size = SIZE_OF[kind];
  const tightest = (sign: 1 | -1, start: number, names: string[]): Bound => {
    let best: Bound = { value: start, isExclusive: false };
    for (const [name, value] of terms.flatMap(({ keywords }) => names.map((key) => [key, keywords[key]] as const))) {
      if (typeof value !== 'number') continue;
      let bound: Bound = { value, isExclusive: name.startsWith('exclusive'), text: `${name} ${value}` };
      if (kind === 'integer' && Math.abs(value) < Number.MAX_SAFE_INTEGER) {
        const inside = bound.isExclusive ? Math.floor(sign * value) + 1 : Math.ceil(sign * value);
        bound = { ...bound, value: sign * inside, isExclusive: false };
      }
      if (isTighter(bound, best, sign)) best = bound;
    }
    return best;
  };
  const closedAt = terms.filter((term) => kind === 'array' && term.rest === NOTHING).map((term) => term.prefix.length);
  return {
    low: size ? tightest(1, 0, [`min${size}`]) : tightest(1, -Infinity, ['minimum', 'exclusiveMinimum']),
    high: tightest(-1, Math.min(...closedAt), size ? [`max${size}`] : ['maximum', 'exclusiveMaximum']),
  };
}

function isTighter(bound: Bound, other: Bound, sign: 1 | -1): boolean {
  if (bound.value === other.value) return bound.isExclusive && !other.isExclusive;
  return sign * bound.value > sign * other.value;
}

/** The limits of `term` on a value of this kind, such as "maxLength 20", that do not follow from the `given` terms. */
export function unmetLimits(kind: Kind, given: readonly Term[], term: Term): string[] {
  const [have, want] = [rangeOf(kind, given), rangeOf(kind, [term])];
  const unmet = [
    isTighter(want.low, have.low, 1) && want.low.text,
    isTighter(want.high, have.high, -1) && want.high.text,
  ];
  const check = (keyword: string, follows: (known: unknown, wanted: unknown) => boolean): void => {
    const wanted = term.keywords[keyword];
    if (wanted === undefined || wanted === false || given.some(({ keywords }) => follows(keywords[keyword], wanted)))
      return;
    unmet.push(`${keyword} ${show(wanted)}`);
  };
  if (kind === 'string') for (const keyword of ['pattern', 'format']) check(keyword, Object.is);
  if (kind === 'array' && have.high.value > 1) check('uniqueItems', Object.is);
  if (isNumber(kind)) {
    if (/^int(32|64)$/.test(String(term.keywords.format)))
      check('format', (known, wanted) => known === wanted || known === 'int32');
    if (kind !== 'integer' || !divides(1, term.keywords.multipleOf)) check('multipleOf', divides);
  }
  return unmet.filter((text) => typeof text === 'string');
}

/** Validators divide in floating point, where only whole steps and halvings are exact. */
function divides(multiple: unknown, step: unknown): boolean {
  if (typeof multiple !== 'number' || typeof step !== 'number') return false;
  const isExact = (value: number): boolean => Number.isInteger(value * 1024);
  return multiple === step || (isExact(multiple) && isExact(step) && multiple % step === 0);
}
