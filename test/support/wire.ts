// Both ends of `run` and the gateway as plain text, since the SDK would round numbers and cannot break the protocol.
import { createInterface } from 'node:readline';
import { expect } from 'vitest';
import { parseExact, stringifyExact } from '../../scripts/core/exact-json.ts';
import { startInProcess } from './cli.ts';
import { remote } from './gateway.ts';
import { eventually } from './launch.ts';
import { makeRegistry, scratch } from './registry.ts';
import { httpServer, tool } from './upstream.ts';

const JSON_TYPE = { 'content-type': 'application/json' };
export const STREAM_TYPE = { 'content-type': 'text/event-stream' };
export const DONE = '{"content":[{"type":"text","text":"done"}]}';
export const event = (message) => `data: ${typeof message === 'string' ? message : JSON.stringify(message)}\n\n`;
export const answerTo = (id, result = DONE) => `{"jsonrpc":"2.0","id":${stringifyExact(id)},"result":${result}}`;

/**
 * A server with sessions, on streamable HTTP or with `sse` on the older transport. `on` has a handler for each method,
 * or for "GET", that is to go wrong. `calls` holds the text of each call that ran, and `streams` the open GET streams.
 */
export async function wireServer({ sse = false, tools = JSON.stringify([tool('echo')]), on = {} } = {}) {
  const state = { on, calls: [], methods: [], sessions: new Set(), streams: new Map(), opened: 0 };
  const newSession = () => {
    const session = `s${++state.opened}`;
    state.sessions.add(session);
    return session;
  };
  const openStream = (session, response) => {
    response.writeHead(200, STREAM_TYPE).write(sse ? `event: endpoint\ndata: /post?session=${session}\n\n` : ':\n\n');
    state.streams.set(response, session);
    response.on('close', () => state.streams.delete(response));
  };
  const push = (message, session) => {
    for (const [stream, owner] of state.streams) if (owner === (session ?? owner)) stream.write(event(message));
  };

  const http = await httpServer(async (request, response) => {
    let session = request.headers['mcp-session-id'] ?? request.url.split('session=')[1];
    const text = Buffer.concat(await request.toArray()).toString();
    if (session && !state.sessions.has(session)) return response.writeHead(404).end();
    if (request.method === 'DELETE') return response.end();
    if (request.method === 'GET') return on.GET ? on.GET({ response }) : openStream(session ?? newSession(), response);

    const { id, method, params } = parseExact(text);
    if (!session && method !== 'initialize') return response.writeHead(400).end();
    session ??= newSession();
    const send = (message) => {
      if (!sse) return response.writeHead(200, { ...JSON_TYPE, 'mcp-session-id': session }).end(message);
      response.writeHead(202).end();
      push(message, session);
    };
    const answer = (result) => send(answerTo(id, result));
    state.methods.push(method);
    if (method === 'tools/call') state.calls.push(text);
    if (on[method]) return on[method]({ id, params, request, response, send, answer });
    if (id === undefined) return response.writeHead(202).end();
    if (method === 'tools/list') return answer(`{"tools":${tools}}`);
    if (method !== 'initialize') return answer(method === 'ping' ? '{}' : DONE);
    const capabilities = { tools: { listChanged: true } };
    answer(JSON.stringify({ protocolVersion: '2025-06-18', capabilities, serverInfo: { name: 'wire', version: '1' } }));
  });
  const sockets = new Set();
  http.server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  return Object.assign(state, http, { push, sockets, transport: sse ? 'sse' : undefined });
}

/** A client on a command's stdio. Each answer comes parsed, with its own text as `line`. */
function wireClient({ stdin, stdout }) {
  const waiting = new Map();
  const client = { notices: [], lastId: 0 };
  createInterface({ input: stdout }).on('line', (line) => {
    const message = JSON.parse(line);
    if ('method' in message) client.notices.push(message);
    else waiting.get(message.id)?.({ ...message, line });
  });
  const write = (line) => stdin.write(`${line}\n`);
  const awaitAnswer = (id) => new Promise((resolve) => waiting.set(id, resolve));
  const notify = (method, params) => write(JSON.stringify({ jsonrpc: '2.0', method, params }));
  const ask = (method, params = {}) => {
    const id = ++client.lastId;
    const text = typeof params === 'string' ? params : JSON.stringify(params);
    write(`{"jsonrpc":"2.0","method":"${method}","params":${text},"id":${id}}`);
    return awaitAnswer(id);
  };
  const greet = async () => {
    const clientInfo = { name: 'test', version: '1' };
    const answer = await ask('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
    if (answer.result) notify('notifications/initialized');
    return answer;
  };
  return Object.assign(client, { write, awaitAnswer, notify, ask, greet });
}

/** `run` or `gateway` in front of a server, with a client that is ready to call its tool "echo". */
export async function through(command, { url, transport }, { env, ready = true, ...fields } = {}) {
  const root = makeRegistry({ demo: remote(url, { transport, startup_timeout: 90, ...fields }) });
  const args = command === 'run' ? ['run', 'demo'] : ['gateway'];
  const running = startInProcess([...args, '--root', root], { ROSTER_HOME: scratch(), ...env });
  const client = wireClient(running.io);
  const name = command === 'run' ? 'echo' : 'demo_echo';
  const own = (tool, input) =>
    client.ask('tools/call', { name: `${tool}_remote_mcp_server${input ? '' : 's'}`, arguments: input });
  const connect = async () => {
    const greeting = await client.greet();
    return command === 'run' ? greeting : own('enable', { id: 'demo', wait: true });
  };
  if (ready) expect(failureOf(await connect())).toBeUndefined();
  const call = (input = '{}', meta = '{}') =>
    client.ask('tools/call', `{"name":"${name}","arguments":${input},"_meta":${meta}}`);
  /** What the user, or the agent, has been told of the connection. */
  const news = async () => (command === 'run' ? running.stderr : (await own('list')).line);
  const heard = (method) => client.notices.filter((notice) => notice.method === method).length;
  return Object.assign(client, { running, name, connect, call, news, heard });
}

/** `run` fails a request with a JSON-RPC error, and the gateway with a tool error. */
export function failureOf({ error, result }) {
  return error?.message ?? (result.isError ? result.content[0].text : undefined);
}

export function untilListening(server) {
  return eventually(() => expect([...server.streams.values()]).toEqual([`s${server.opened}`]));
}
