import { expect, test } from 'vitest';
import { parsesAsUrl } from '../../scripts/core/parses-as-url.ts';

test('a host with an accent parses however often it is asked', () => {
  let parsed = 0;
  for (let count = 0; count < 30_000; count++) if (parsesAsUrl('https://é.example/')) parsed++;
  expect([parsed, parsesAsUrl('https://[')]).toEqual([30_000, false]);
});
