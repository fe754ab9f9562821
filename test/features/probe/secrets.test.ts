import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { driftOf, lockTools } from '../../../scripts/model/lock.ts';
import { probe, remote, server } from '../../support/probe.ts';
import { makeRegistry, readFile } from '../../support/registry.ts';
import { tool, upstream } from '../../support/upstream.ts';

const LOCK = 'registry/servers/ledger/tools.lock.json';
const withProperties = (properties) => tool('post', { inputSchema: { type: 'object', properties } });

async function writeLock(tools, key) {
  const { url } = await upstream({ tools });
  const source = remote(url, { headers: { 'X-Key': '${LEDGER_KEY}' } });
  const root = makeRegistry({ ledger: server(source, { inputs: { LEDGER_KEY: { secret: true } } }) });
  const result = await probe(root, ['ledger', '--write'], { LEDGER_KEY: key });
  return { ...result, root, lock: existsSync(join(root, LOCK)) ? readFile(root, LOCK) : undefined };
}

test.each([
  ['an object key', 'tulip-marrow', [withProperties({ 'tulip-marrow': { type: 'string' } })]],
  ["a tool's name", 'tulip-marrow', [tool('read_tulip-marrow')]],
  ['text, though it looks like a placeholder', 'my-example-key', [tool('post', { description: 'As my-example-key.' })]],
])('a secret that comes back as %s is masked in the lock, which then holds', async (_, key, tools) => {
  const { code, stdout, stderr, lock, root } = await writeLock(tools, key);
  expect(code).toBe(0);
  expect(lock).toContain('********');
  expect(lock + stdout + stderr).not.toContain(key);
  expect((await probe(root, ['ledger'], { LEDGER_KEY: key })).by.ledger.verdict).toBe('ok');
});

test.each([
  ['a short secret in a name', 'k7zq', [tool('read_k7zq')], 'too short'],
  ['a short secret inside a word', 'k7zq', [tool('post', { description: 'As userk7zq.' })], 'too short'],
  ['a secret as a number', '9081726354', [withProperties({ pin: { default: 9081726354 } })], 'in a number'],
])('no lock is written for %s, and the reason is given', async (_, key, tools, reason) => {
  const { code, stdout, stderr, lock, by } = await writeLock(tools, key);
  expect([code, lock]).toEqual([1, undefined]);
  expect(by.ledger.detail).toMatch(new RegExp(`^no lock was written: .*${reason}`));
  expect(stdout + stderr).not.toContain(key);
});

test('a short secret that no tool repeats leaves the lock whole', async () => {
  const { code, lock } = await writeLock([tool('export')], 'x');
  expect([code, JSON.parse(lock).tools[0].description]).toEqual([0, 'Does export.']);
});

test('a word that one probe masked and another did not is no drift, but an edit beside it is', () => {
  const tools = [tool('post', { description: 'Set it to changeme first.' })];
  const [plain, masked] = [[], ['changeme']].map((secrets) => lockTools(tools, { text: true, secrets }));
  expect([driftOf(plain, masked), driftOf(masked, plain)]).toEqual([[], []]);
  expect(masked[0].digest).toBe(plain[0].digest);
  for (const description of ['Set it to ******** last.', '********']) {
    expect(driftOf([{ ...masked[0], description }], plain)).toEqual(['post was edited in the lock: description']);
  }
});
