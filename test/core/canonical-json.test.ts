import { expect, test } from 'vitest';
import { canonicalJson } from '../../scripts/core/json.ts';

test('keys are in code-point order, whole numbers and those beyond U+FFFF too', () => {
  const value = { '😀': 1, ｚ: 2, b: [{ y: null, x: undefined }], 9: 3, 10: 4 };
  expect(canonicalJson(value)).toBe('{"10":4,"9":3,"b":[{"y":null}],"ｚ":2,"😀":1}');
});
