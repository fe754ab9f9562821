import type { JsonObject } from '../../../core/json.ts';

/** The JSON types, with numbers split in two so that "integer" is simply part of "number". */
export const KINDS = ['null', 'boolean', 'integer', 'fraction', 'string', 'array', 'object'] as const;
export type Kind = (typeof KINDS)[number];

/** Keywords that are compared only for being the same. */
export interface Opaque {
  keyword: string;
  /** The one kind that it restricts, if so. */
  kind?: Kind;
  fingerprint: string;
  /** The properties that it speaks of. */
  mentions: string[];
}

/** One schema object, the same in either dialect, with its references followed. */
export interface Term {
  id: number;
  /** Its keywords as written, less those that its dialect lacks. */
  keywords: JsonObject;
  /** Keywords that restrict nothing: prose, defaults and extensions. */
  notes: JsonObject;
  kinds: readonly Kind[];
  /** From `const` and `enum`. */
  values?: unknown[];
  /** From `allOf` and `$ref`. */
  all: Term[];
  unions: { branches: Term[]; isExclusive: boolean }[];
  not?: Term;
  properties: Map<string, Term>;
  patterns: Map<string, Term>;
  additional: Term;
  names: Term;
  required: string[];
  /** The properties that each property requires. */
  dependents: Map<string, string[]>;
  prefix: Term[];
  rest: Term;
  opaque: Opaque[];
  fingerprint(): string;
  accepts(value: unknown): boolean;
}

let nextId = 0;
let anything: Term | undefined;

/** A term that restricts only the kind. */
export function emptyTerm(kinds: readonly Kind[]): Term {
  const term: Omit<Term, 'additional' | 'names' | 'rest'> = {
    id: nextId++,
    keywords: {},
    notes: {},
    kinds,
    all: [],
    unions: [],
    properties: new Map(),
    patterns: new Map(),
    required: [],
    dependents: new Map(),
    prefix: [],
    opaque: [],
    fingerprint: () => String(kinds),
    accepts: (value) => kinds.includes(kindOf(value)),
  };
  // The first term is the one that accepts anything, and its members are itself.
  anything ??= term as Term;
  return Object.assign(term, { additional: anything, names: anything, rest: anything });
}

export const ANYTHING: Term = emptyTerm(KINDS);
export const NOTHING: Term = emptyTerm([]);
export const ANY_STRING: Term = emptyTerm(['string']);
export const ANY_OBJECT: Term = emptyTerm(['object']);

export function kindOf(value: unknown): Kind {
  if (typeof value === 'number') return Number.isInteger(value) ? 'integer' : 'fraction';
  return value === null ? 'null' : Array.isArray(value) ? 'array' : (typeof value as Kind);
}

export function isNumber(kind: Kind): boolean {
  return kind === 'integer' || kind === 'fraction';
}
