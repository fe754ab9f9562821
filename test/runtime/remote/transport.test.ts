import { describe, expect, test } from 'vitest';
import { listTools } from '../../../scripts/runtime/list-tools.ts';
import { isConnectionLost } from '../../../scripts/runtime/remote/errors.ts';
import { everything, httpServer, upstream } from '../../support/upstream.ts';
import { connect } from './connect.ts';

const failure = (promise) => promise.then(expect.unreachable, (error) => error);

test.each([
  ['streamable-http', 'streamableHttp'],
  ['sse', 'sse'],
])('reaches the reference server over %s', async (transport, mode) => {
  const client = await connect((await everything({ transport: mode })).url, { transport });
  const { content } = await client.callTool({ name: 'echo', arguments: { message: 'hi' } });
  expect(content[0].text).toBe('Echo: hi');
  expect(client.getNegotiatedProtocolVersion()).toBe('2025-11-25');
});

test('reaches a server that speaks only 2026-07-28', async () => {
  const client = await connect((await upstream({ modern: true })).url);
  expect(client.getNegotiatedProtocolVersion()).toBe('2026-07-28');
  expect((await listTools(client)).items).toHaveLength(1);
});

test('falls back to initialize when server/discover gets HTTP 500', async () => {
  const guard = (request, response) => request.headers['mcp-method'] && response.writeHead(500).end();
  expect((await connect((await upstream({ guard })).url)).getProtocolEra()).toBe('legacy');
});

test('asks a server of the new revision again when the first try got no answer', async () => {
  const guard = (request, response) => {
    if (server.requests.length === 1) return request.socket.destroy();
    return !request.headers['mcp-method'] && response.writeHead(400).end('no version header');
  };
  const server = await upstream({ modern: true, guard });
  expect((await connect(server.url)).getProtocolEra()).toBe('modern');
});

test('looks up a header on each request, and encodes a value in the query', async () => {
  const server = await upstream();
  const values = { TOKEN: 'first', KEY: 'a+b&c#d' };
  const options = { headers: { 'X-Token': 'is ${TOKEN}' }, lookup: (name) => values[name] };
  const client = await connect(`${server.url}?key=\${KEY}`, options);
  values.TOKEN = 'second';
  await listTools(client);
  const posts = server.requests.filter(({ method }) => method === 'POST');
  expect([posts[0].headers['x-token'], posts.at(-1).headers['x-token']]).toEqual(['is first', 'is second']);
  expect(new URL(posts[0].url, server.url).searchParams.get('key')).toBe(values.KEY);
});

test('names a header whose value HTTP forbids, without the value', async () => {
  const options = { headers: { 'X-Token': '${TOKEN}' }, lookup: () => 'two\nlines' };
  const { message } = await failure(connect((await upstream()).url, options));
  expect(message).toBe('the header X-Token (${TOKEN}) holds a character that HTTP does not allow');
});

test('follows a redirect within the origin', async () => {
  const guard = (request, response) => request.url === '/old' && response.writeHead(307, { location: '/mcp' }).end();
  const client = await connect(`${(await upstream({ guard })).origin}/old`);
  expect((await listTools(client)).items).toHaveLength(1);
});

describe.each(['streamable-http', 'sse'])('over %s', (transport) => {
  test.each([301, 302, 307, 308])('sends nothing to the other origin that HTTP %i names', async (status) => {
    const other = await upstream();
    const { url } = await httpServer((_, response) => response.writeHead(status, { location: other.url }).end());
    const error = await failure(connect(url, { transport, headers: { 'X-Key': '${KEY}' }, lookup: () => 'hush' }));
    expect(error).toMatchObject({ kind: 'bad-response', status, message: expect.stringContaining(other.origin) });
    expect(other.requests).toEqual([]);
  });

  test.each([
    [200, 'text/html', 'bad-response'],
    [200, 'application/json', 'bad-response'],
    [404, 'text/html', 'bad-response'],
    [405, 'text/plain', 'bad-response'],
    [503, 'text/plain', 'bad-response'],
    [401, 'application/json', 'needs-auth'],
    [403, 'text/plain', 'needs-auth'],
  ])('tells HTTP %i with %s as %s', async (status, contentType, kind) => {
    const headers = { 'content-type': `${contentType}; charset=utf-8` };
    const { url } = await httpServer((_, response) => response.writeHead(status, headers).end('{"hello":1}'));
    expect(await failure(connect(url, { transport }))).toMatchObject({ kind, status, contentType });
  });

  test('keeps a value that the server repeats out of the error', async () => {
    const { url } = await httpServer((request, response) => response.writeHead(500).end(`bad ${request.headers.key}`));
    const error = await failure(connect(url, { transport, headers: { Key: '${KEY}' }, lookup: () => 'hush-hush' }));
    expect(error.message).toBe('the server answered HTTP 500: bad ********');
  });

  test('tells a closed port as unreachable', async () => {
    const { url, stop } = await httpServer(() => {});
    stop();
    const error = await failure(connect(url, { transport }));
    expect(error).toMatchObject({ kind: 'unreachable', message: expect.stringContaining('ECONNREFUSED') });
  });

  test('gives up on a server that never answers', async () => {
    const error = await failure(connect((await httpServer(() => {})).url, { transport, timeout: 200 }));
    expect(error).toMatchObject({ code: 'REQUEST_TIMEOUT', message: 'no answer within 0.2 seconds' });
  });
});

test.each(['application/json', 'text/event-stream'])('stops reading an endless answer in %s', async (contentType) => {
  let flooding = false;
  const guard = (request, response) => {
    if (!flooding || request.method !== 'POST') return false;
    const pour = () => response.write(`data: ${'x'.repeat(1 << 20)}\n`);
    response.writeHead(200, { 'content-type': contentType }).on('drain', pour);
    pour();
    return true;
  };
  const client = await connect((await upstream({ guard })).url);
  flooding = true;
  const error = await listTools(client).catch((thrown) => thrown);
  expect(error.message).toBe('the server sent a message of more than 64 MiB');
  expect(isConnectionLost(error)).toBe(false);
});

test('gives up on a server that forgets each session before a call', async () => {
  const guard = ({ headers }, response) => headers['x-call'] && response.writeHead(404).end();
  const server = await upstream({ guard });
  const client = await connect(server.url);
  const call = client.callTool({ name: 'echo' }, { headers: { 'x-call': '1' } });
  expect(await failure(call)).toMatchObject({ kind: 'expired', status: 404 });
  expect(server.requests.filter(({ headers }) => headers['x-call'])).toHaveLength(2);
});

test('ends its session on close', async () => {
  const server = await upstream();
  const client = await connect(server.url);
  expect(server.sessions.size).toBe(1);
  await client.close();
  await expect.poll(() => server.sessions.size).toBe(0);
});
