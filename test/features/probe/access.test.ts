import { expect, test } from 'vitest';
import { roster } from '../../support/cli.ts';
import { committed } from '../../support/git.ts';
import { freePort } from '../../support/ports.ts';
import { eventLog, probe, probeAll, remote, scripted, server } from '../../support/probe.ts';
import { entry, makeRegistry, writeTree } from '../../support/registry.ts';
import { httpServer, upstream } from '../../support/upstream.ts';

const verdicts = ({ results }) => Object.fromEntries(results.map(({ id, verdict }) => [id, verdict]));
const deadAddress = async () => `http://127.0.0.1:${await freePort()}/mcp`;
const answering = async (status, headers) =>
  (await httpServer((_, response) => response.writeHead(status, headers).end())).url;
const entryFiles = (servers) =>
  Object.fromEntries(Object.entries(servers).map(([id, value]) => [`registry/servers/${id}/server.yaml`, value]));

const MADE_UP = { LEDGER_KEY: { secret: true, probe_value: 'not-a-real-key' } };

test('probe_value starts a local server, gives way to any other value, and is never sent to a remote', async () => {
  const { log, events } = eventLog();
  const hosted = await upstream();
  const env = { KEY: '${LEDGER_KEY}', REGION: '${REGION}', TEAM: '${TEAM}' };
  const inputs = { ...MADE_UP, REGION: { default: 'north', probe_value: 'nowhere' }, TEAM: { probe_value: 'nobody' } };
  const { by } = await probeAll(
    {
      local: server(scripted({ log }, { env }), { inputs }),
      hosted: server(remote(hosted.url, { headers: { 'X-Key': '${LEDGER_KEY}' } }), { inputs: MADE_UP }),
    },
    ['--set', 'TEAM=books'],
  );
  expect(by.local).toMatchObject({
    verdict: 'ok',
    proof: 'started',
    detail: expect.stringContaining('of LEDGER_KEY\n'),
  });
  expect(events()[0].env).toMatchObject({ KEY: 'not-a-real-key', REGION: 'north', TEAM: 'books' });
  expect(by.hosted).toMatchObject({ verdict: 'missing-input', proof: 'none' });
  expect(hosted.requests).toEqual([]);
});

test('probe_value and private reach no config and no run, and an export says that it drops them', async () => {
  const source = { type: 'image', image: 'example.com/ledger:1.0', private: true, env: { KEY: '${LEDGER_KEY}' } };
  const root = makeRegistry({ ledger: entry({ inputs: MADE_UP, sources: [source] }) });
  const cli = (...args) => roster([...args, '--root', root]);
  expect((await cli('validate', '--format', 'json')).json().diagnostics).toEqual([]);
  const config = await cli('config', 'ledger', '--client', 'cursor');
  expect(config.stdout).toContain('${env:LEDGER_KEY}');
  expect(config.stdout).not.toMatch(/not-a-real-key|private/);
  expect((await cli('run', 'ledger', '--dry-run')).stderr).toContain('needs a value for LEDGER_KEY');
  for (const format of ['mcp-servers', 'server-json', 'manager']) {
    expect((await cli('export', 'ledger', '--to', format)).stderr).toMatch(/"private".*"probe_value"/s);
  }
});

test('a probe_value that is shaped like a token is an error', async () => {
  const input = { secret: true, probe_value: `ghp_${'aB3dE5fG7h'.repeat(3)}J9kL1m` };
  const root = makeRegistry({ ledger: server(scripted({}, { env: { A: '${A}' } }), { inputs: { A: input } }) });
  const { diagnostics } = (await roster(['validate', '--format', 'json', '--root', root])).json();
  expect(diagnostics).toContainEqual(expect.objectContaining({ severity: 'error', pointer: '/inputs/A/probe_value' }));
});

test('a remote that is out of reach is needs-auth when private, and otherwise fails and names the mark', async () => {
  const addresses = {
    dead: await deadAddress(),
    hidden: await answering(404),
    refused: await answering(401),
    'sign-in-page': await answering(302, { location: 'http://localhost:9/login' }),
  };
  const servers = (fields) =>
    Object.fromEntries(
      Object.entries(addresses).map(([id, url]) => [id, server(remote(url, fields), { auth: { type: 'none' } })]),
    );
  const page = server(remote(await answering(200, { 'content-type': 'text/html' }), { private: true }));
  const crashes = server(scripted({ exit: 1 }, { private: true }));
  const marked = await probeAll({ ...servers({ private: true }), page, crashes });
  expect(verdicts(marked)).toEqual({
    ...Object.fromEntries(Object.keys(addresses).map((id) => [id, 'needs-auth'])),
    page: 'not-mcp',
    crashes: 'crashed',
  });

  const unmarked = await probeAll(servers({}));
  expect(verdicts(unmarked)).toEqual({
    dead: 'unreachable',
    hidden: 'not-mcp',
    refused: 'unhealthy',
    'sign-in-page': 'not-mcp',
  });
  for (const { detail } of unmarked.results) expect(detail).toContain('"private: true"');
  expect(unmarked.by.refused.detail).toContain('"auth: none"');
});

test('--allow-outage excuses only an address that the base offered to anyone', async () => {
  const dead = await deadAddress();
  const byDefault = (path) => server(remote(`${dead}/\${AREA}`), { inputs: { AREA: { default: path } } });
  const root = committed(
    makeRegistry({
      known: server(remote(dead)),
      moved: server(remote(`${dead}/old`)),
      'new-default': byDefault('north'),
      'made-public': server(remote(`${dead}/inside`, { private: true })),
      revived: server(remote(`${dead}/gone`), { status: 'archived' }),
    }),
  );
  writeTree(
    root,
    entryFiles({
      known: server(remote(dead), { tags: ['books'] }),
      moved: server(remote(`${dead}/new`)),
      'new-default': byDefault('south'),
      'made-public': server(remote(`${dead}/inside`)),
      revived: server(remote(`${dead}/gone`)),
      added: server([remote(`${dead}/added`), scripted()]),
    }),
  );
  const { results, code } = await probe(root, ['--changed-since', 'main', '--allow-outage']);
  expect(results.map(({ verdict }) => verdict)).toEqual(Array(6).fill('unreachable'));
  expect(results.filter(({ outage }) => outage).map(({ id }) => id)).toEqual(['known']);
  expect(code).toBe(1);
});

test('a new address has to answer even when its key is missing, unless it is private or not known in full', async () => {
  const dead = await deadAddress();
  const inputs = { KEY: { secret: true } };
  const keyed = (url, fields) => server(remote(url, { headers: { 'X-Key': '${KEY}' }, ...fields }), { inputs });
  const root = committed(makeRegistry({ known: keyed(`${dead}/known`) }));
  const added = {
    known: { ...keyed(`${dead}/known`), tags: ['books'] },
    dead: keyed(dead),
    'behind-a-proxy': keyed(await answering(502)),
    guarded: keyed(await answering(401)),
    clumsy: keyed(await answering(500)),
    inside: keyed(dead, { private: true }),
    'key-in-address': keyed(`${dead}/\${KEY}`),
  };
  writeTree(root, entryFiles(added));
  const probed = await probe(root, ['--changed-since', 'main', '--allow-outage']);
  expect(verdicts(probed)).toEqual({
    ...Object.fromEntries(Object.keys(added).map((id) => [id, 'missing-input'])),
    dead: 'unreachable',
    'behind-a-proxy': 'unreachable',
  });
  expect(probed.by.dead.detail).toMatch(/ECONNREFUSED.*"private: true"/s);
  expect(probed.by.guarded.detail).toContain('HTTP 401');
  expect(probed.code).toBe(1);
});
