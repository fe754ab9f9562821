import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesWildcard } from '../../scripts/core/wildcard.ts';

test('a pattern matches what the same regex would', () => {
  const textOf = (...letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });
  const agrees = (pattern, text) =>
    matchesWildcard(pattern, text) === new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(text);
  expect(
    fc.check(fc.property(textOf('a', 'b', '*'), textOf('a', 'b'), agrees), { seed: 1, numRuns: 2000 }).failed,
  ).toBe(false);
});
