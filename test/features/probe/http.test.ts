import { expect, test } from 'vitest';
import { freePort } from '../../support/ports.ts';
import { node, probeAll, remote, scripted, server } from '../../support/probe.ts';
import { SDK } from '../../support/reference-servers.ts';
import { everything, httpServer, upstream } from '../../support/upstream.ts';

const answering = (status, type, body = '') =>
  httpServer((_, response) => response.writeHead(status, { 'content-type': type }).end(body));
const verdict = (name, detail) => expect.objectContaining({ verdict: name, detail: expect.stringMatching(detail) });

test('streamable HTTP of both generations and SSE are ok, and the wrong one of them is named', async () => {
  const [streamable, sse, modern] = await Promise.all([
    everything(),
    everything({ transport: 'sse' }),
    upstream({ modern: true }),
  ]);
  const greeting = {
    health_test: { type: 'stdio_jsonrpc', expected_response: { result: { capabilities: { tools: {} } } } },
  };
  const { by } = await probeAll({
    streamable: server(remote(streamable.url), greeting),
    sse: server(remote(sse.url, { transport: 'sse' }), greeting),
    modern: server(remote(modern.url), greeting),
    'is-sse': server(remote(sse.url)),
    'is-streamable': server(remote(streamable.url, { transport: 'sse' }), greeting),
  });
  const ok = (protocol) =>
    expect.objectContaining({ verdict: 'ok', protocol, tools: expect.arrayContaining(['echo']) });
  expect(by).toEqual({
    streamable: ok('2025-11-25'),
    sse: ok('2025-11-25'),
    modern: ok('2026-07-28'),
    'is-sse': verdict('wrong-transport', /set "transport: sse"\n.*HTTP 404/),
    'is-streamable': verdict('wrong-transport', /set "transport: streamable-http"\n.*HTTP 400/),
  });
});

test('an address that is not MCP, or is down, gives its status and content type', async () => {
  const [page, api, missing, down] = await Promise.all([
    answering(200, 'text/html', '<h1>Ledger</h1>'),
    answering(200, 'application/json', '{"hello":1}'),
    answering(404, 'text/plain', 'nothing here'),
    answering(503, 'text/html'),
  ]);
  const silent = await httpServer(() => {});
  const dropping = await httpServer((request) => request.socket.destroy());
  const servers = Object.entries({ page, api, missing, down, dropping }).map(([id, { url }]) => [
    id,
    server(remote(url)),
  ]);
  const { by, code } = await probeAll({
    ...Object.fromEntries(servers),
    silent: server(remote(silent.url), { startup_timeout: 0.5 }),
  });
  expect(by).toEqual({
    page: verdict('not-mcp', /HTTP 200 \(text\/html\)/),
    api: verdict('not-mcp', /HTTP 200 \(application\/json\)/),
    missing: verdict('not-mcp', /HTTP 404 \(text\/plain\): nothing here/),
    down: verdict('unreachable', /HTTP 503 \(text\/html\)/),
    dropping: verdict('unreachable', /the connection failed/),
    silent: verdict('timed-out', /0.5 seconds/),
  });
  expect(code).toBe(1);
});

test('a server that wants credentials is needs-auth until it gets the right ones', async () => {
  const guarded = await upstream({
    guard: ({ headers }, response) =>
      headers.authorization !== 'Bearer right-value' &&
      response.writeHead(401, { 'content-type': 'text/plain' }).end(`refused ${headers.authorization}`),
  });
  const keyed = (name) =>
    server(remote(guarded.url, { headers: { Authorization: `Bearer \${${name}}` } }), {
      inputs: { [name]: { secret: true } },
    });
  const { by, code } = await probeAll(
    { oauth: server(remote(guarded.url), { auth: { type: 'oauth' } }), right: keyed('RIGHT'), wrong: keyed('WRONG') },
    [],
    { RIGHT: 'right-value', WRONG: 'wrong-value' },
  );
  expect(by.oauth).toEqual(verdict('needs-auth', /HTTP 401/));
  expect(by.wrong).toEqual(verdict('needs-auth', /HTTP 401 \(text\/plain\): refused Bearer \*{8}$/));
  expect(by.right.verdict).toBe('ok');
  expect(code).toBe(0);
});

test('--allow-outage lets a remote be down, but not wrong, and excuses no local server', async () => {
  const [down, page] = await Promise.all([answering(502, 'text/html'), answering(200, 'text/html')]);
  const run = (source, fields) => probeAll({ ledger: server(source, fields) }, ['--allow-outage']);
  const [outage, wrong, local] = await Promise.all([
    run(remote(down.url)),
    run(remote(page.url)),
    run(scripted({ hangOn: 'initialize' }), { startup_timeout: 0.2 }),
  ]);
  expect(outage).toMatchObject({ code: 0, results: [{ verdict: 'unreachable', outage: true }] });
  expect(wrong).toMatchObject({ code: 1, results: [{ verdict: 'not-mcp' }] });
  expect(local).toMatchObject({ code: 1, results: [{ verdict: 'timed-out' }] });
});

const LOCAL_HTTP = `import { createServer } from 'node:http';
import { createMcpHandler, Server, toNodeHandler } from ${SDK};
const [port, name] = process.argv.slice(1);
createServer(toNodeHandler(createMcpHandler(() => {
  const server = new Server({ name, version: '1' }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => name === 'dies' ? process.exit(7) : { tools: [{ name, inputSchema: { type: 'object' } }] });
  return server;
}))).listen(Number(port), '127.0.0.1');`;

test('local servers on HTTP take turns at a port, and one that is already taken is not mistaken for them', async () => {
  const port = await freePort();
  const squatter = await upstream();
  const serves = (endpoint) => ({ transport: 'streamable-http', endpoint });
  const own = serves(`http://127.0.0.1:${port}/mcp`);
  const local = (name) => ({
    ...node('--input-type=module', '-e', LOCAL_HTTP, String(port), name),
    ...own,
  });
  const { by } = await probeAll({
    a: server(local('a'), {
      health_test: {
        type: 'composite',
        checks: [
          { type: 'json', method: 'ping' },
          { type: 'tcp', port },
        ],
      },
    }),
    b: server(local('b')),
    dies: server(local('dies')),
    exits: server(scripted({ exit: 2, stdout: 'bad flag' }, own)),
    deaf: server(scripted({}, own), { startup_timeout: 0.3 }),
    taken: server(scripted({}, serves(squatter.url))),
  });
  expect(by.a).toMatchObject({
    id: 'a',
    proof: 'started',
    verdict: 'ok',
    source: 'command',
    protocol: '2026-07-28',
    tools: ['a'],
  });
  expect(by).toMatchObject({
    b: { verdict: 'ok', tools: ['b'] },
    dies: verdict('crashed', /exited with code 7/),
    exits: verdict('crashed', /exited with code 2\noutput:\n {2}bad flag/),
    deaf: verdict('timed-out', /nothing listens on 127.0.0.1/),
    taken: verdict('skipped', /another program already listens/),
  });
});
