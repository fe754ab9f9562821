import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseExact, rounded, stringifyExact } from '../../scripts/core/exact-json.ts';
import { canonicalJson } from '../../scripts/core/json.ts';

const settings = { seed: 14, numRuns: 300 };

test('a whole number keeps its digits, whatever text stands around it', () => {
  const text = fc.string({ unit: fc.constantFrom('"', '\\', '9007199254740993', '-', 'e', ':') }).map(JSON.stringify);
  const number = fc.bigInt({ min: -(2n ** 130n), max: 2n ** 130n });
  const keepsDigits = (key, value, id) => {
    const json = `[{${key}:${id}},${value},${id}]`;
    expect(stringifyExact(parseExact(json))).toBe(json);
    // Lock digests rest on this.
    expect(canonicalJson(parseExact(json))).toBe(canonicalJson(JSON.parse(json)));
  };
  fc.assert(fc.property(text, text, number, keepsDigits), settings);
});

test('other JSON is read and written as ever', () => {
  const isAsEver = (json) => {
    expect(rounded(parseExact(json))).toEqual(JSON.parse(json));
    expect(stringifyExact(parseExact(json))).toBe(json);
  };
  fc.assert(fc.property(fc.json(), isAsEver), settings);
});
