import { expect, test } from 'vitest';
import { maskDeep, maskSecrets } from '../../scripts/secrets/masking.ts';
import { roster } from '../support/cli.ts';
import { GITHUB_TOKEN } from '../support/marked.ts';
import { entry, makeRegistry } from '../support/registry.ts';

test.each([
  ['a long value, inside a word', 'tulip-marrow', 'xtulip-marrowx', 'x********x'],
  ['a value as JSON and a URL write it', 'a "b" c&d', 'a \\"b\\" c&d a%20%22b%22%20c%26d', '******** ********'],
  ['a value without its spaces', ' tulip-marrow\n', 'bad tulip-marrow.', 'bad ********.'],
  ['a short value, as a word', 'pin', 'pin user_pin spinning', '******** user_******** spinning'],
  ['a short value, after an escape', 'pin', 'a%20pin b\\npin', 'a%20******** b\\n********'],
  ['a common word, as a value', 'name', 'its name is in KEY=name', 'its name is in KEY=********'],
  ['one character, as a value', 'a', 'a key: a', 'a key: ********'],
  ['nothing, for an empty value', ' ', 'a key', 'a key'],
])('masks %s', (_, secret, text, masked) => {
  expect(maskSecrets(text, [secret])).toBe(masked);
});

test('a secret that holds another leaves no tail', () => {
  expect(maskSecrets('tulip-marrow-2', ['tulip-marrow', 'tulip-marrow-2'])).toBe('********');
});

test("JSON is masked in its keys too, and keeps the protocol's own words", () => {
  const sent = { type: 'text', 'tulip-marrow': [`${GITHUB_TOKEN} tulip-marrow`, 7] };
  const secrets = ['tulip-marrow', 'text'];
  expect(maskDeep(sent, secrets, { tokens: true })).toEqual({ type: 'text', '********': ['******** ********', 7] });
  expect(maskDeep(sent, secrets, { tokens: false })['********'][0]).toBe(`${GITHUB_TOKEN} ********`);
});

test('the word "name" stays in our own messages when it is also the value of a secret', async () => {
  const env = { LEDGER_TOKEN: 'name' };
  const root = makeRegistry({
    ledger: entry({ name: undefined, sources: [{ type: 'command', command: 'ledger', env }] }),
  });
  const validated = await roster(['validate', '--format', 'json'], { cwd: root });
  const messages = validated.json().diagnostics.map(({ message }) => message);
  expect(messages).toEqual([expect.stringContaining('"name"'), expect.stringContaining('LEDGER_TOKEN looks like')]);
});
