import { join } from 'node:path';
import { expect, test } from 'vitest';
import { roster } from '../../support/cli.ts';
import { committed } from '../../support/git.ts';
import { probe, probeAll, remote, scripted, server } from '../../support/probe.ts';
import { makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';
import { httpServer, upstream } from '../../support/upstream.ts';

const stub = (fields) => server([], { status: 'stub', sources: undefined, ...fields });
const ids = ({ results }) => results.map(({ id }) => id);

test.each([
  [[], /give ids, --changed-since REF or --all/],
  [['ledger', '--all'], /not two of them/],
  [['legder'], /did you mean "ledger"/],
  [['--all', '--shard', '0/2'], /Give I\/N/],
  [['--all', '--timeout', 'soon'], /number of seconds/],
  [['ledger', '--set', 'NOPE=1'], /NOPE is not an input of ledger/],
])('probe %j is wrong usage', async (args, message) => {
  const run = await probe(makeRegistry({ ledger: stub() }), args);
  expect(run).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test('shards cover each server once, and an empty one passes', async () => {
  const root = makeRegistry({ a: stub(), b: stub(), c: stub() });
  const runs = await Promise.all(['1/2', '2/2', '4/4'].map((shard) => probe(root, ['--all', '--shard', shard])));
  expect(runs.map(ids)).toEqual([['a', 'c'], ['b'], []]);
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 0]);
});

test('--changed-since takes servers whose entry, schema or own code changed, and no others', async () => {
  const tools = { post: { description: 'Posts.', input_schema: 'schemas/post.json' } };
  const servers = {
    same: stub({ path: 'servers/app' }),
    edited: stub(),
    schema: stub({ tools }),
    code: stub({ path: 'servers/app2' }),
  };
  const files = { 'schemas/post.json': { type: 'object' }, 'servers/app/main.js': '', 'servers/app2/main.js': '' };
  const root = committed(makeRegistry(servers, files));
  expect(await probe(root, ['--changed-since', 'main'])).toMatchObject({ code: 0, results: [] });
  writeTree(root, {
    'registry/servers/same/server.yaml': `# A comment.\n${readFile(root, 'registry/servers/same/server.yaml')}`,
    'registry/servers/edited/server.yaml': stub({ tags: ['new'] }),
    'registry/servers/added/server.yaml': stub(),
    'schemas/post.json': { type: 'object', properties: { a: {} } },
    'servers/app2/main.js': 'changed',
  });
  expect(ids(await probe(root, ['--changed-since', 'main']))).toEqual(['added', 'code', 'edited', 'schema']);
});

test('a source that cannot be tried gives way to the next, and one that fails does not', async () => {
  const [guarded, down] = await Promise.all(
    [401, 503].map((status) => httpServer((_, response) => response.writeHead(status).end())),
  );
  const keyed = remote(guarded.url, { headers: { 'X-Key': '${LEDGER_KEY}' } });
  const { by } = await probeAll(
    {
      'no-key': server([keyed, scripted()], { inputs: { LEDGER_KEY: { secret: true } } }),
      'no-sign-in': server([remote(guarded.url), scripted({ exit: 1 })]),
      outage: server([remote(down.url), scripted()]),
      broken: server([scripted({ exit: 1 }), remote(guarded.url)]),
    },
    ['--allow-outage'],
  );
  expect(by).toMatchObject({
    'no-key': { verdict: 'ok', source: 'command', detail: expect.stringContaining('its remote source: missing-input') },
    'no-sign-in': {
      verdict: 'crashed',
      source: 'command',
      detail: expect.stringContaining('its remote source: needs-auth'),
    },
    outage: { verdict: 'ok', source: 'command', detail: expect.stringContaining('HTTP 503') },
    broken: { verdict: 'crashed', detail: 'the server exited with code 1' },
  });
});

test('a changed source is started even when an earlier one works', async () => {
  const { url } = await upstream();
  const root = committed(makeRegistry({ ledger: server([remote(url), scripted()]) }));
  writeTree(root, { 'registry/servers/ledger/server.yaml': server([remote(url), scripted({ exit: 1 })]) });
  const runs = await Promise.all(
    [['ledger'], ['--changed-since', 'main'], ['ledger', '--every-source']].map((args) => probe(root, args)),
  );
  expect(runs.map(({ by }) => by.ledger.verdict)).toEqual(['ok', 'crashed', 'crashed']);
});

test("on GitHub, a server's output can start no workflow command and no markup", async () => {
  const stderr = '::error::forged\n##[error]forged\n\u001B[2J| <b>[link](https://example.com)\n';
  const root = makeRegistry({ bad: server(scripted({ exit: 1, stderr })), planned: stub() });
  const summary = join(writeTree(scratch(), { summary: 'Earlier.\n' }), 'summary');
  const env = { GITHUB_STEP_SUMMARY: summary, GITHUB_WORKSPACE: root };
  const { code, stdout } = await roster(['probe', '--all', '--format', 'github', '--jobs', '1'], { cwd: root, env });
  expect(stdout.split('\n')).toEqual([
    'crashed         bad (command)',
    '::error file=registry/servers/bad/server.yaml,line=1,title=bad%3A crashed::registry/servers/bad/server.yaml:1: the server exited with code 1%0Astderr:%0A  ::error::forged%0A  ## [error]forged%0A  | <b>[link](https://example.com)',
    'skipped         planned',
    '::warning file=registry/servers/planned/server.yaml,line=1,title=planned%3A skipped::registry/servers/planned/server.yaml:1: planned is a stub, so it is not started',
    'Probed 2 servers: 1 skipped, 1 crashed.',
    '0 started, 0 only found in an index, 1 unchecked, 1 failed.',
    '',
  ]);
  expect(readFile(summary)).toMatch(
    /^Earlier.\n## Live probes\n.*\n\| bad \| \*\*crashed\*\* \| command \| .*\\\| \\<b\\>\\\[link\\\]/s,
  );
  expect(code).toBe(1);
});
