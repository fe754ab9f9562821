import { isObject, own, type Path } from '../../core/json.ts';

/**
 * The first place where `actual` does not contain `expected`. An object may have more keys, and a list more items, in
 * any order.
 */
export function mismatchOf(expected: unknown, actual: unknown, path: Path = []): string | undefined {
  const where = path.join('.') || 'the answer';
  if (isObject(expected) && isObject(actual)) {
    return Object.entries(expected)
      .map(([key, value]) => mismatchOf(value, own(actual, key), [...path, key]))
      .find((mismatch) => mismatch !== undefined);
  }
  if (Array.isArray(expected) && Array.isArray(actual)) {
    const lacking = expected.findIndex((item) => actual.every((other) => mismatchOf(item, other) !== undefined));
    return lacking < 0 ? undefined : `${where} has no item like ${JSON.stringify(expected[lacking])}`;
  }
  if (expected === actual) return undefined;
  return `${where} is ${actual === undefined ? 'missing' : JSON.stringify(actual)}; expected ${JSON.stringify(expected)}`;
}
