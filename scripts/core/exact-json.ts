import { randomUUID } from 'node:crypto';
import { ExactNumber, isObject, mapValues } from './json.ts';

// Node 20 can neither read nor write a number's own text, so such a number passes through JSON as a marked string.
const MARK = `number-${randomUUID()}:`;
const MARKED = new RegExp(`"${MARK}(-?\\d+(?:\\.\\d+)?(?:[eE][-+]?\\d+)?)"`, 'g');
const LONG_NUMBER = /[\d.]{16}|\d[eE][-+]?\d{3}/;
const ESCAPE_QUOTE_OR_NUMBER = /\\.|"|-?\d[\d.eE+-]*/g;

function wouldChange(text: string): boolean {
  if (!LONG_NUMBER.test(text)) return false;
  return /^-?\d+$/.test(text) ? !Number.isSafeInteger(Number(text)) : String(Number(text)) !== text;
}

/** `JSON.parse`, but a number that JavaScript cannot be trusted with, such as a 64-bit id, becomes an `ExactNumber`. */
export function parseExact(text: string): unknown {
  const plain = JSON.parse(text);
  if (!LONG_NUMBER.test(text)) return plain;
  let isInString = false;
  const marked = text.replace(ESCAPE_QUOTE_OR_NUMBER, (token) => {
    if (token === '"') isInString = !isInString;
    return !isInString && wouldChange(token) ? `"${MARK}${token}"` : token;
  });
  if (marked.length === text.length) return plain;
  return JSON.parse(marked, (_, value) =>
    typeof value === 'string' && value.startsWith(MARK) ? new ExactNumber(value.slice(MARK.length)) : value,
  );
}

/** `JSON.stringify`, with each `ExactNumber` as it was written, and each bigint as a number. */
export function stringifyExact(value: unknown, indent?: number): string {
  const marked = (_: string, part: unknown): unknown => {
    if (typeof part === 'bigint') return MARK + part;
    return part instanceof ExactNumber ? asKey(part) : part;
  };
  const text = JSON.stringify(value, marked, indent);
  return text.replace(MARKED, '$1');
}

/** `structuredClone`, which would take an `ExactNumber`'s text from it. */
export function cloneExact<T>(value: T): T {
  if (Array.isArray(value)) return value.map(cloneExact) as T;
  return isObject(value) ? (mapValues(value, cloneExact) as T) : value;
}

/** A string to compare or look up a number by. `stringifyExact` writes it as the number. */
export function asKey(number: ExactNumber): string {
  return MARK + number.text;
}

/** A copy with plain numbers, for a validator. Whatever is under one of the keys in `except` stays as it is. */
export function rounded<T>(value: T, except: readonly string[] = []): T {
  if (value instanceof ExactNumber) return Number(value) as T;
  if (Array.isArray(value)) return value.map((item) => rounded(item, except)) as T;
  if (!isObject(value)) return value;
  return mapValues(value, (member, key) => (except.includes(key) ? member : rounded(member, except))) as T;
}

/** The text of each `ExactNumber` in a value. */
export function exactNumbersIn(value: unknown): string[] {
  if (value instanceof ExactNumber) return [value.text];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(exactNumbersIn) : [];
}

/** A copy for other people's code, with a bigint for each whole `ExactNumber` and the nearest number for any other. */
export function withBigInts(value: unknown): unknown {
  if (value instanceof ExactNumber) return /^-?\d+$/.test(value.text) ? BigInt(value.text) : Number(value);
  if (Array.isArray(value)) return value.map(withBigInts);
  return isObject(value) ? mapValues(value, withBigInts) : value;
}
