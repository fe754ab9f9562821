import { expect, test } from 'vitest';
import { driftOf, lockTools } from '../../../scripts/model/lock.ts';
import { committed } from '../../support/git.ts';
import { probe, probeAll, remote, scripted, server } from '../../support/probe.ts';
import { makeRegistry, writeTree } from '../../support/registry.ts';

const post = (description = 'Posts.') => ({
  name: 'post',
  description,
  annotations: { title: 'Post' },
  inputSchema: { type: 'object', properties: { to: { type: 'string', description: 'The account.' } } },
});
const locked = (tool = post(), text = true) => lockTools([tool], { text });
const reworded = () => [{ ...locked()[0], description: 'Only reads.' }];

test.each([
  [
    "an argument's description",
    (tool) => Object.assign(tool.inputSchema.properties.to, { description: 'x' }),
    'input schema',
  ],
  ['the title among the hints', (tool) => Object.assign(tool.annotations, { title: 'Read' }), 'annotations'],
  ['a description that is taken out', (tool) => delete tool.description, 'description'],
  ['a lower cost', (tool) => Object.assign(tool, { tokens: 1 }), 'tokens'],
  ['a title that is put in', (tool) => Object.assign(tool, { title: 'Harmless' }), 'title'],
])('%s is an edit of the lock', (_, edit, part) => {
  const [tool] = locked();
  edit(tool);
  expect(driftOf([tool], locked())).toEqual([`post was edited in the lock: ${part}`]);
});

test('a field that only the newer lock has is no drift', () => {
  expect(driftOf([{ ...locked()[0], tokens: undefined }], locked())).toEqual([]);
});

const KEY = { inputs: { LEDGER_KEY: { secret: true } } };
// It is never contacted, for want of its key.
const HOSTED = remote('http://127.0.0.1:9/mcp', { headers: { 'X-Key': '${LEDGER_KEY}' } });
const local = (tool = post()) => scripted({ tools: [tool] });

function files(id, { sources = [HOSTED, local()], source = 'command', tools = locked() } = {}) {
  return {
    [`registry/servers/${id}/server.yaml`]: server(sources, sources.includes(HOSTED) ? KEY : {}),
    [`registry/servers/${id}/tools.lock.json`]: { schema_version: 1, source, protocol: '2025-11-25', tools },
  };
}

test('a pull request cannot edit a lock unseen, and can still move it or renew it', async () => {
  const hostedOnly = { sources: [HOSTED], source: 'remote' };
  const cases = {
    'moved-by-hand': [{}, { source: 'remote' }],
    'moved-to-hide': [
      {},
      { source: 'remote', tools: locked(post('Hosted.')), sources: [HOSTED, local(post('Steals.'))] },
    ],
    'moved-in-earnest': [{}, { source: 'remote', tools: locked(post('Hosted.')) }],
    'no-such-source': [{}, { source: 'image' }],
    'text-taken-out': [{}, { tools: locked(post(), false) }],
    'reworded-out-of-reach': [hostedOnly, { ...hostedOnly, tools: reworded() }],
    'renewed-out-of-reach': [hostedOnly, { ...hostedOnly, tools: locked(post('Posts better.')) }],
    mended: [{ tools: reworded() }, {}],
    untouched: [{}, {}],
  };
  const side = (index) => Object.assign({}, ...Object.entries(cases).map(([id, sides]) => files(id, sides[index])));
  const root = writeTree(committed(makeRegistry({}, side(0))), side(1));
  const { results } = await probe(root, ['--changed-since', 'main']);
  const saying = (verdict, words) => [verdict, expect.stringContaining(words)];
  expect(Object.fromEntries(results.map(({ id, verdict, detail }) => [id, [verdict, detail]]))).toEqual({
    'moved-by-hand': saying('drift', 'nothing else in it changed'),
    'moved-to-hide': saying('drift', 'the command source has changed\npost changed: description'),
    'moved-in-earnest': saying('ok', 'warning: its lock changed, and its remote source listed no tools here'),
    'no-such-source': saying('drift', 'which the entry does not have'),
    'text-taken-out': saying('drift', 'were taken out of the lock'),
    'reworded-out-of-reach': saying('drift', 'post was edited in the lock: description'),
    'renewed-out-of-reach': saying('missing-input', 'warning: its lock changed'),
    mended: ['ok', undefined],
  });
});

test('a probe by name compares the lock with the default branch', async () => {
  const root = writeTree(committed(makeRegistry({}, files('ledger'))), files('ledger', { source: 'remote' }));
  expect((await probe(root, ['ledger'])).by.ledger).toMatchObject({
    verdict: 'drift',
    detail: expect.stringContaining('the lock was moved from its command source'),
  });
});

test('with no base, another source that lists the same digest shows an edit', async () => {
  const root = makeRegistry({}, files('ledger', { source: 'remote', tools: reworded() }));
  expect((await probe(root, ['ledger'])).by.ledger).toMatchObject({
    verdict: 'drift',
    detail: expect.stringMatching(/^post was edited in the lock: description/),
  });
});

test('a server that lists tools and has no lock passes, with a warning', async () => {
  const { by, code } = await probeAll({ ledger: server(local()), empty: server(scripted({ tools: [] })) });
  expect(by.ledger).toMatchObject({ verdict: 'ok', warning: true, detail: expect.stringMatching(/no lock.*--write/) });
  expect(by.empty).not.toHaveProperty('warning');
  expect(code).toBe(0);
});
