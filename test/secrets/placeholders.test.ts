import { expect, test } from 'vitest';
import { findReleaseMarker, isPlainlyPlaceholder, isSample } from '../../scripts/secrets/placeholders.ts';

test.each(['<team>', '${TEAM}', 'your-team', '/path/to/notes', '/ABSOLUTE_PATH/main.js', '/Users/username/notes'])(
  '%s is a sample, whatever it stands for',
  (value) => expect(isSample(value)).toBe(true),
);

test.each(['example.db', 'my-team', 'xxxx', 'changeme'])('%s is a fine setting, but no real secret', (value) => {
  expect([isSample(value), isSample(value, { isSecret: true })]).toEqual([false, true]);
});

test.each(['/srv/notes', 'xpath-tools', 'tulip-marrow'])('%s is a real value', (value) => {
  expect(isSample(value, { isSecret: true })).toBe(false);
});

test.each([
  ['v{{version}}', '{{version}}'],
  ['0'.repeat(64), '0'.repeat(64)],
  ['1.0.0-example', undefined],
])('a release job was meant to fill in this much of %s: %s', (text, marker) => {
  expect(findReleaseMarker(text)).toBe(marker);
});

test.each([
  ['Bearer {ledger_token}', true],
  ['$LEDGER_TOKEN', true],
  ['%DB_PASS%', true],
  ['%7Btoken%7D', true],
  ['$wordf1sh', false],
  ['%40tulip', false],
])('whether %s is plainly a placeholder: %s', (value, expected) => {
  expect(isPlainlyPlaceholder(value)).toBe(expected);
});
