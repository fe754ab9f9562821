import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { CLI } from '../support/cli.ts';
import { gateway, remote, SOON } from '../support/gateway.ts';
import { makeRegistry, scratch } from '../support/registry.ts';
import { everything, httpServer, text, tool, upstream } from '../support/upstream.ts';

const never = () => new Promise(() => {});

test('with 20 servers enabled and 5 hanging, the others are listed and can be called', async () => {
  const healthy = await upstream();
  const silent = await httpServer(() => {});
  const stuck = await upstream({ handlers: { 'tools/list': never } });
  const good = Array.from({ length: 15 }, (_, index) => `good${index + 10}`);
  const hanging = { hang1: silent, hang2: silent, hang3: silent, hang4: stuck, hang5: stuck };
  // These would hang for longer than the test may run, so the listing cannot have waited for them.
  const entries = [
    ...good.map((id) => [id, remote(healthy.url)]),
    ...Object.entries(hanging).map(([id, { url }]) => [id, remote(url, { startup_timeout: id === 'hang1' ? 1 : 300 })]),
  ];
  const { enable, tools, call, list } = await gateway(['--root', makeRegistry(Object.fromEntries(entries))]);
  for (const [id] of entries) await enable(id);

  const listing = tools();
  for (const id of good) expect((await call(`${id}_echo`)).text).toBe('ran echo');
  await listing;
  expect(await tools()).toEqual(good.map((id) => `${id}_echo`));
  const rows = await list();
  expect(rows.filter(({ started }) => started).map(({ id }) => id)).toEqual(good);
  expect(rows.slice(15).map(({ error }) => error)).toEqual([
    expect.stringContaining('no answer within 1 second'),
    ...Array(4).fill('No answer after 10 seconds. The gateway is still waiting.'),
  ]);
});

test('a malformed tool costs only itself', async () => {
  const schema = (properties) => ({ type: 'object', properties });
  const server = await upstream({
    tools: [
      tool('lax', { inputSchema: schema({ any: true }) }),
      tool('rootless', { inputSchema: {} }),
      tool('shorthand', { inputSchema: schema({ a: 'string' }) }),
      tool('deep', {
        inputSchema: Array(200)
          .fill(0)
          .reduce((a) => schema({ a }), {}),
      }),
      tool('dangling', { outputSchema: schema({ a: { $ref: '#/$defs/gone' } }) }),
    ],
  });
  const { enable, allTools, list } = await gateway(['--root', makeRegistry({ up: remote(server.url) })]);
  await enable('up');
  expect((await allTools()).slice(5)).toMatchObject([{ name: 'up_lax', inputSchema: schema({ any: {} }) }]);
  const [{ started, warnings }] = await list();
  expect(started).toBe(true);
  expect(warnings).toEqual([
    expect.stringContaining('rootless is left out (inputSchema.type'),
    expect.stringContaining('deep is left out (it is nested deeper than 100 levels'),
    expect.stringContaining('shorthand is left out (inputSchema.properties.a'),
    expect.stringContaining('dangling is left out (outputSchema'),
  ]);
});

test("an output schema with Python's patterns or zod's names is listed in a form that compiles", async () => {
  const properties = { day: { id: 'Day', pattern: '^\\d\\-\\d$' }, word: { type: 'string', pattern: '(?i)^a$' } };
  const keyed = { patternProperties: { '(?s)a': {}, '^x\\_': {} }, additionalProperties: false };
  const server = await upstream({ tools: [tool('dated', { outputSchema: { type: 'object', properties, ...keyed } })] });
  const { enable, allTools } = await gateway(['--root', makeRegistry({ up: remote(server.url) })]);
  await enable('up');
  expect((await allTools())[5].outputSchema).toEqual({
    type: 'object',
    properties: { day: { pattern: '^\\d\\x2d\\d$' }, word: { type: 'string' } },
    patternProperties: { '^x\\x5f': {} },
    additionalProperties: true,
  });
});

test('a list too large for a client is cut short', async () => {
  const tools = Array.from({ length: 12 }, (_, index) => tool(`t${index}`, { description: 'x'.repeat(1_000_000) }));
  const server = await upstream({ tools });
  const session = await gateway(['--root', makeRegistry({ up: remote(server.url) })]);
  await session.enable('up');
  expect(await session.tools()).toHaveLength(4);
  expect((await session.list())[0].warnings).toEqual(['tools may be missing: the list goes on past 4 MiB']);
});

test('a subscription to changes that broke off is renewed', async () => {
  const streams = [];
  const guard = (request, response) =>
    void (request.headers['mcp-method'] === 'subscriptions/listen' && streams.push(response));
  const server = await upstream({ modern: true, guard });
  const { enable, call, heard } = await gateway(['--root', makeRegistry({ up: remote(server.url) })]);
  await enable('up', true);
  streams[0].destroy();
  const before = heard.tools;
  const noticesAfterChange = async () => {
    await call('up_echo');
    await server.announceTools();
    return heard.tools;
  };
  await expect.poll(noticesAfterChange, SOON).toBeGreaterThan(before);
  expect(streams).toHaveLength(2);
});

test('a server that dies loses its tools, and gets them back when it returns', async () => {
  const { url, port, stop } = await everything();
  const { enable, tools, call, list } = await gateway(['--root', makeRegistry({ demo: remote(url) })]);
  await enable('demo', true);
  await stop();
  expect(await call('demo_echo', { message: 'hi' })).toMatchObject({ isError: true });
  expect(await tools()).toEqual([]);
  expect(await list()).toMatchObject([{ started: false, error: expect.stringContaining('ECONNREFUSED') }]);
  expect(await enable('demo', true)).toMatchObject({ isError: true, text: expect.stringContaining('ECONNREFUSED') });

  const second = await everything({ port });
  expect(await tools()).toContain('demo_echo');
  // After a restart it refuses the old session with HTTP 400.
  await second.stop();
  await everything({ port });
  expect((await call('demo_echo', { message: 'hi' })).text).toBe('Echo: hi');
});

test('after an expired session, parallel calls share one new connection and each runs once', async () => {
  const server = await upstream();
  const { enable, call } = await gateway(['--root', makeRegistry({ up: remote(server.url) })]);
  await enable('up', true);
  server.sessions.clear();
  const results = await Promise.all([1, 2, 3, 4, 5].map((n) => call('up_echo', { n })));
  expect(results.map((result) => result.text)).toEqual(Array(5).fill('ran echo'));
  expect(server.calls.map((params) => params.arguments.n).sort()).toEqual([1, 2, 3, 4, 5]);
  expect(server.sessions.size).toBe(1);
});

test('reconnects only once', async () => {
  let forgetful = false;
  const guard = (request, response) =>
    forgetful && request.headers['content-length'] > 1000 && response.writeHead(404).end();
  const server = await upstream({ guard });
  const { enable, call } = await gateway(['--root', makeRegistry({ up: remote(server.url) })]);
  await enable('up', true);
  forgetful = true;
  expect(await call('up_echo', { padding: 'x'.repeat(1000) })).toMatchObject({ isError: true });
  expect(server.requests.filter(({ headers }) => headers['content-length'] > 1000)).toHaveLength(2);
});

test.each([
  ['before its answer begins', () => {}],
  [
    'in the middle of its answer',
    ({ notify }) => notify({ method: 'notifications/progress', params: { progressToken: 0, progress: 1 } }),
  ],
])('a call whose connection breaks %s is not sent again', async (_, begin) => {
  const breakOff = async (_request, { mcpReq }) => {
    if (server.calls.length > 1) return text('fine');
    await begin(mcpReq);
    setTimeout(() => server.server.closeAllConnections(), 50);
    return never();
  };
  const server = await upstream({ handlers: { 'tools/call': breakOff } });
  const { enable, call } = await gateway(['--root', makeRegistry({ up: remote(server.url) })]);
  await enable('up', true);
  expect(await call('up_echo')).toMatchObject({ isError: true, text: expect.stringContaining('was not sent again') });
  expect(server.calls).toHaveLength(1);
  expect((await call('up_echo')).text).toBe('fine');
});

test('disabling a server ends its calls and its session', async () => {
  const server = await upstream({ handlers: { 'tools/call': never } });
  const { enable, disable, call } = await gateway(['--root', makeRegistry({ up: remote(server.url) })]);
  await enable('up', true);
  const pending = call('up_echo');
  await expect.poll(() => server.calls, SOON).toHaveLength(1);
  await disable('up');
  expect(await pending).toMatchObject({ isError: true, text: expect.stringContaining('may or may not have run') });
  await expect.poll(() => server.sessions.size, SOON).toBe(0);
});

const endings = { 'the end of its input': (child) => child.stdin.end(), SIGTERM: (child) => child.kill('SIGTERM') };

test.each(Object.keys(endings))('closes everything on %s, though servers misbehave', async (ending) => {
  const polite = await upstream();
  const clinging = await upstream({ guard: (request) => request.method === 'DELETE' });
  const silent = await httpServer(() => {});
  const root = makeRegistry({
    clinging: remote(clinging.url),
    polite: remote(polite.url),
    silent: remote(silent.url, { startup_timeout: 300 }),
  });
  const child = spawn(process.execPath, [CLI, 'gateway', '--root', root], { env: { ROSTER_HOME: scratch() } });
  onTestFinished(() => child.kill('SIGKILL'));
  let output = '';
  child.stdout.on('data', (chunk) => {
    output += chunk;
  });
  const send = (id, method, params) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
  send(0, 'initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  });
  for (const id of ['clinging', 'polite', 'silent']) {
    send(id, 'tools/call', { name: 'enable_remote_mcp_server', arguments: { id, wait: true } });
  }
  await expect.poll(() => output.includes('"polite_echo"') && output.includes('"clinging_echo"'), SOON).toBe(true);

  endings[ending](child);
  expect(await once(child, 'exit')).toEqual([0, null]);
  await expect.poll(() => polite.sessions.size, SOON).toBe(0);
});
