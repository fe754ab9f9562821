import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { OWN_TOOLS } from '../../servers/catalog/definitions.ts';
import { roster } from '../support/cli.ts';
import { gateway, remote, SOON } from '../support/gateway.ts';
import { entry, makeRegistry, scratch, writeTree } from '../support/registry.ts';
import { upstream } from '../support/upstream.ts';

const KEYED = { inputs: { KEY: { secret: true } }, headers: { Authorization: 'Bearer ${KEY}' } };
const SERVERS = {
  ledger: remote('https://ledger.example/mcp', {
    ...KEYED,
    auth: { type: 'bearer' },
    tags: ['accounting'],
    replaces: ['books'],
  }),
  reviews: remote('https://reviews.example/mcp', {
    name: 'Reviews',
    domain: 'code',
    description: 'Mentions the ledger.',
    status: 'deprecated',
  }),
  local: entry(),
  planned: remote('https://planned.example/mcp', { status: 'stub' }),
  retired: remote('https://retired.example/mcp', { status: 'archived' }),
};
const PROFILES = { 'registry/config.yaml': { profiles: { money: { servers: ['ledger'] } } } };
const ids = ({ servers }) => servers.map(({ id }) => id);

function remoteCatalog(servers) {
  const rows = servers.map((server) => ({
    title: 'Title',
    description: 'Text.',
    transport: 'streamable-http',
    auth: { type: 'none' },
    ...server,
  }));
  const head = { source: 'test', source_url: 'https://example.com/catalog', schema_version: 1, filter: 'remote' };
  return { ...head, count: rows.length, servers: rows };
}

test('starts with its own five tools, and with instructions', async () => {
  const { client, allTools, list } = await gateway(['--root', makeRegistry(SERVERS)], {
    versionNegotiation: { mode: 'auto' },
  });
  const listed = await allTools();
  expect(listed).toHaveLength(5);
  expect(listed).toEqual(OWN_TOOLS);
  for (const { name } of listed) expect(client.getInstructions()).toContain(name);
  expect(client.getProtocolEra()).toBe('legacy');
  expect(await list()).toEqual([]);
});

test('searches the remote servers that may be started', async () => {
  const { search, call, enable, allTools } = await gateway(['--root', makeRegistry(SERVERS)], {
    env: { KEY: 'hush-hush' },
  });
  // From here on the client checks each result against its output schema.
  await allTools();
  expect(ids(await search(''))).toEqual(['ledger', 'reviews']);
  expect(ids(await search('LEDGR'))).toEqual(['ledger', 'reviews']);
  expect(await search('weather')).toEqual({ servers: [] });
  expect((await search('code')).servers).toMatchObject([{ id: 'reviews', auth: 'none', deprecated: true }]);

  await enable('BOOKS');
  const { text, structuredContent } = await call('search_remote_mcp_servers', { query: 'accounting' });
  expect(JSON.parse(text)).toEqual(structuredContent);
  expect(structuredContent.servers).toEqual([
    {
      id: 'ledger',
      title: 'Ledger',
      description: 'Reads the ledger.',
      category: 'finance',
      tags: ['accounting'],
      auth: 'api_key',
      url: 'https://ledger.example/mcp',
      enabled: true,
      safety_level: 'low',
    },
  ]);
});

test('answers a mistake with a tool error that says what to do', async () => {
  const { call } = await gateway(['--root', makeRegistry(SERVERS, PROFILES), '--profile', 'money']);
  const mistakes = [
    ['enable_remote_mcp_server', { id: 'ledgr' }, 'There is no server "ledgr". Did you mean "ledger"?'],
    ['enable_remote_mcp_server', { id: '__proto__' }, 'search_remote_mcp_servers'],
    ['enable_remote_mcp_server', { id: 'local' }, 'it has no remote source'],
    ['enable_remote_mcp_server', { id: 'retired' }, 'its status is archived'],
    ['enable_remote_mcp_server', { id: 'reviews' }, "it is not in the gateway's profile"],
    ['enable_remote_mcp_server', {}, 'This tool takes id (required) and wait.'],
    ['enable_remote_mcp_server', { id: 'ledger', wait: 'yes' }, 'wait must be boolean'],
    ['disable_remote_mcp_server', { id: 'ledger' }, 'ledger is not enabled'],
    ['reset_remote_mcp_server_auth', { id: 'nothing' }, 'There is no server "nothing"'],
    ['ledger_post', {}, 'enable its server with enable_remote_mcp_server'],
    ['call_remote_mcp_tool', { name: 'ledger_post' }, 'There is no tool "call_remote_mcp_tool"'],
  ];
  for (const [name, input, advice] of mistakes) {
    expect(await call(name, input)).toMatchObject({ isError: true, text: expect.stringContaining(advice) });
  }
});

test('serves one profile of a published catalog, and refuses an unknown one', async () => {
  const root = makeRegistry(SERVERS, PROFILES);
  await roster(['generate', '--root', root]);
  const catalog = ['--catalog', join(root, 'generated/catalog.json')];
  expect(ids(await (await gateway([...catalog, '--profile', 'money'])).search(''))).toEqual(['ledger']);
  expect(await roster(['gateway', ...catalog, '--profile', 'mony'])).toMatchObject({ code: 2, stdout: '' });
});

test('serves a file in the remote-catalog format, less the servers that have errors', async () => {
  const server = await upstream();
  const auth = { type: 'api_key', secrets: [{ name: 'good.key', env: 'GOOD_KEY' }] };
  const catalog = remoteCatalog([
    { id: 'good', url: server.url, headers: { 'X-Key': '${GOOD_KEY}' }, auth },
    { id: 'nosy', url: server.url, headers: { 'X-Key': '${UNDECLARED}' } },
    { id: 'good', url: 'https://other.example/mcp' },
  ]);
  const file = join(writeTree(scratch(), { 'servers.json': catalog }), 'servers.json');
  const { search, enable, tools, heard } = await gateway(['--catalog', file], {
    env: { GOOD_KEY: 'one', UNDECLARED: 'two' },
  });
  expect(ids(await search(''))).toEqual(['good']);
  await enable('good');
  expect(await tools()).toEqual(['good_echo']);
  expect(server.requests[0].headers['x-key']).toBe('one');
  await expect
    .poll(() => heard.stderr, SOON)
    .toMatch(/servers\.json:\d+:\d+: \$\{UNDECLARED\}.*\n.*"good" is used twice/);
});

test('refuses a file that is no catalog', async () => {
  const file = join(scratch(), 'other.json');
  writeFileSync(file, '{"servers": 1}');
  const result = await roster(['gateway', '--catalog', file]);
  expect(result).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('is not a catalog') });
});

test('gives a large catalog in pages', async () => {
  const servers = Array.from({ length: 250 }, (_, index) => ({ id: `s${index}`, url: `https://example.com/${index}` }));
  const folder = writeTree(scratch(), { 'servers.json': remoteCatalog(servers) });
  const { search } = await gateway(['--catalog', join(folder, 'servers.json')]);
  const first = await search('');
  const last = await search('', { offset: first.next_offset });
  expect([first.total, first.next_offset, last.next_offset]).toEqual([250, 200, undefined]);
  expect([...ids(first), ...ids(last)]).toEqual(servers.map(({ id }) => id));
});

test('--remember keeps the enabled servers for one user and one catalog', async () => {
  const server = await upstream();
  const servers = { a: remote(server.url), b: remote(server.url), c: remote(server.url) };
  const [root, home] = [makeRegistry(servers), scratch()];
  const args = ['--root', root, '--remember'];
  const [one, two] = await Promise.all([gateway(args, { home, ownProcess: true }), gateway(args, { home })]);
  await Promise.all([one.enable('a'), two.enable('b'), two.enable('c')]);
  await two.disable('c');

  const others = [
    await gateway(args),
    await gateway(['--root', root], { home }),
    await gateway(['--root', makeRegistry(servers), '--remember'], { home }),
  ];
  const again = await gateway(args, { home });
  expect(await again.list()).toMatchObject([
    { id: 'a', started: false },
    { id: 'b', started: false },
  ]);
  expect(server.requests).toEqual([]);
  expect(await again.tools()).toEqual(['a_echo', 'b_echo']);
  for (const other of others) expect(await other.list()).toEqual([]);

  writeTree(root, { 'registry/servers/a/server.yaml': remote(server.url, { status: 'archived' }) });
  const later = await gateway(args, { home });
  expect(await later.tools()).toEqual(['b_echo']);
  await expect.poll(() => later.heard.stderr, SOON).toContain('a was enabled earlier, but is not offered now');
});
