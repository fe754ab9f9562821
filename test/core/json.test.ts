import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compact, formatJson, formatJsonInPieces, mapValues, sortKeys, toPointer } from '../../scripts/core/json.ts';

const TEXT = '{"__proto__":{"a":1},"b":2}';

test.each([
  ['compact', compact],
  ['mapValues', (record) => mapValues(record, (value) => value)],
  ['sortKeys', sortKeys],
])('%s keeps a key named __proto__ as a key', (_, copy) => {
  const copied = copy(JSON.parse(TEXT));
  expect([JSON.stringify(copied), Object.getPrototypeOf(copied)]).toEqual([TEXT, Object.prototype]);
});

test('sortKeys puts the named keys first, in their order, at every depth', () => {
  const sorted = sortKeys({ b: [{ z: 1, id: 2, a: 3 }], id: 1, type: 1, a: 1 }, ['type', 'id']);
  expect(JSON.stringify(sorted)).toBe('{"type":1,"id":1,"a":1,"b":[{"id":2,"a":3,"z":1}]}');
});

test('a pointer escapes "~" and "/"', () => {
  expect(toPointer(['a/b', 0, '~1', 'c'])).toBe('/a~1b/0/~01/c');
});

test('JSON in pieces is the same text', () => {
  const object = fc.dictionary(fc.string(), fc.oneof(fc.jsonValue(), fc.array(fc.jsonValue()), fc.constant(undefined)));
  const property = fc.property(object, (value) => {
    expect([...formatJsonInPieces(value)].join('')).toBe(formatJson(value));
  });
  fc.assert(property, { seed: 18, numRuns: 100 });
});
