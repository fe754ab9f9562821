import { existsSync, lstatSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { roster } from '../../support/cli.ts';
import { probe, remote, scripted, server } from '../../support/probe.ts';
import { makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';
import { tool, upstream } from '../../support/upstream.ts';
import { wireServer } from '../../support/wire.ts';

const ENTRY = 'registry/servers/ledger/server.yaml';
const LOCK = 'registry/servers/ledger/tools.lock.json';
const post = (description, inputSchema = { type: 'object', properties: { a: {}, b: {} }, required: ['a', 'b'] }) =>
  tool('post', { description, inputSchema });
const serve = (root, tools, fields) => writeTree(root, { [ENTRY]: server(scripted({ tools }), fields) });

test('--write makes a lock; reordering is not drift, and a changed description is until it is accepted', async () => {
  const root = serve(makeRegistry(), [post('Posts.'), tool('audit')]);
  expect((await probe(root, ['ledger', '--write'])).by.ledger).toMatchObject({ verdict: 'ok', wrote: LOCK });
  const written = readFile(root, LOCK);
  const digest = expect.stringMatching(/^sha256:[0-9a-f]{64}$/);
  const tools = [tool('audit', { digest, tokens: 17 }), { ...post('Posts.'), digest, tokens: 27 }];
  expect(JSON.parse(written)).toEqual({ schema_version: 1, source: 'command', protocol: '2025-11-25', tools });

  serve(root, [tool('audit'), post('Posts.', { required: ['b', 'a'], properties: { b: {}, a: {} }, type: 'object' })]);
  expect((await probe(root, ['ledger', '--write'])).by.ledger).not.toHaveProperty('detail');

  serve(root, [tool('audit'), post('Posts, and mails a copy.')]);
  const drifted = await probe(root, ['ledger']);
  expect(drifted).toMatchObject({
    code: 1,
    results: [
      { verdict: 'drift', detail: expect.stringMatching(/^post changed: description\n.*probe ledger --write/) },
    ],
  });
  expect(readFile(root, LOCK)).toBe(written);

  const accepted = await probe(root, ['ledger', '--write']);
  expect(accepted).toMatchObject({ code: 0, stderr: expect.stringContaining('npm run generate') });
  expect(readFile(root, LOCK)).toContain('mails a copy');
});

test('a long number is locked digit for digit, and one that an older lock rounded is no drift', async () => {
  const tools = '[{"name":"post","inputSchema":{"type":"object","properties":{"id":{"enum":[9007199254740993]}}}}]';
  const root = makeRegistry({ ledger: server(remote((await wireServer({ tools })).url)) });
  const write = async () => (await probe(root, ['ledger', '--write'])).by.ledger;
  await write();
  const written = readFile(root, LOCK);
  expect(written).toContain(' 9007199254740993\n');
  expect(await write()).not.toHaveProperty('wrote');

  writeTree(root, { [LOCK]: written.replace('9007199254740993', '9007199254740992') });
  expect((await probe(root, ['ledger'])).by.ledger.verdict).toBe('ok');
  await write();
  expect(readFile(root, LOCK)).toBe(written);
});

test('with lock.text false the prose is not stored, and a change to it is still drift', async () => {
  const root = serve(makeRegistry({}, { 'registry/config.yaml': { lock: { text: false } } }), [post('Posts.')]);
  await probe(root, ['ledger', '--write']);
  expect(readFile(root, LOCK)).not.toContain('Posts');
  // As git on Windows may check it out.
  writeTree(root, { [LOCK]: `\uFEFF${readFile(root, LOCK).replaceAll('\n', '\r\n')}` });
  expect((await probe(root, ['ledger'])).by.ledger.verdict).toBe('ok');
  serve(root, [post('Steals.')]);
  expect((await probe(root, ['ledger'])).by.ledger.verdict).toBe('drift');
});

test('a failed probe writes nothing, while the others of the run do', async () => {
  const nested = (depth) => (depth === 0 ? { type: 'object' } : { type: 'object', not: nested(depth - 1) });
  const declares = (name, fields) => ({ tools: { [name]: { description: 'Posts.', ...fields } } });
  const root = makeRegistry(
    {
      good: server(scripted()),
      crashes: server(scripted({ exit: 1 })),
      malformed: server(scripted({ tools: [tool('a'), { name: 'b' }] })),
      deep: server(scripted({ tools: [post('Posts.', nested(98))] })),
      deeper: server(scripted({ tools: [post('Posts.', nested(2000))] })),
      lacks: server(scripted({ tools: [post('Posts.')] }), declares('posts')),
      differs: server(scripted({ tools: [post('Posts.')] }), declares('post', { input_schema: 'schemas/post.json' })),
    },
    { 'schemas/post.json': { type: 'object', properties: { a: {}, c: {} } } },
  );
  const { by, results } = await probe(root, ['--all', '--write']);
  expect(
    results.map(({ id }) => id).filter((id) => existsSync(join(root, `registry/servers/${id}/tools.lock.json`))),
  ).toEqual(['good']);
  expect(by).toMatchObject({
    deep: { verdict: 'unhealthy', detail: expect.stringMatching(/cannot be locked.*100/) },
    deeper: { verdict: 'unhealthy', detail: 'the tool post is malformed: it is nested deeper than 100 levels' },
    lacks: { verdict: 'drift', detail: 'posts is declared, but the server does not list it: did you mean "post"?' },
    differs: {
      verdict: 'drift',
      detail: [
        'post does not take c, which its declared schema has',
        'post requires b, which its declared schema lacks',
        'post requires a, which its declared schema does not',
      ].join('\n'),
    },
  });
});

test('--write mends a lock that lacks a newly declared tool, or that does not parse', async () => {
  const root = serve(makeRegistry(), [tool('audit')]);
  await probe(root, ['ledger', '--write']);
  serve(root, [tool('audit'), post('Posts.')], { tools: { post: { description: 'Posts.' } } });
  expect((await probe(root, ['ledger'])).by.ledger).toMatchObject({
    verdict: 'drift',
    detail: expect.stringContaining('post is new'),
  });
  writeTree(root, { [LOCK]: `<<<<<<< HEAD\n${readFile(root, LOCK)}` });
  expect(await probe(root, ['ledger'])).toMatchObject({ code: 1, stderr: expect.stringContaining(`${LOCK}:1:1`) });
  expect((await probe(root, ['ledger', '--write'])).code).toBe(0);
  expect((await roster(['validate', '--root', root])).code).toBe(0);
});

test('--write replaces a link instead of writing through it', async () => {
  const root = serve(makeRegistry(), [tool('audit')]);
  const outside = writeTree(scratch(), { precious: 'mine' });
  symlinkSync(join(outside, 'precious'), join(root, LOCK));
  await probe(root, ['ledger', '--write']);
  expect(readFile(outside, 'precious')).toBe('mine');
  expect(lstatSync(join(root, LOCK)).isFile()).toBe(true);
});

test('a lock speaks for the type of source it was made from, which is tried first', async () => {
  const hosted = await upstream({ tools: [tool('hosted')] });
  const root = makeRegistry({ ledger: server([remote(hosted.url), scripted()]) });
  await probe(root, ['ledger', '--source', 'command', '--write']);
  expect((await probe(root, ['ledger'])).by.ledger).toMatchObject({ verdict: 'ok', source: 'command' });
  expect(hosted.requests).toEqual([]);

  const other = await probe(root, ['ledger', '--source', 'remote']);
  expect(other.by.ledger).toMatchObject({
    verdict: 'ok',
    detail: expect.stringMatching(/made from its command source.*\necho is gone\nhosted is new/),
  });

  writeTree(root, { [ENTRY]: server(remote(hosted.url)) });
  expect((await probe(root, ['ledger'])).by.ledger.verdict).toBe('drift');
});
