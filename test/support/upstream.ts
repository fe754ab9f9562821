import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { NodeStreamableHTTPServerTransport, toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, Server } from '@modelcontextprotocol/server';
import { onTestFinished } from 'vitest';
import { referenceMain } from './reference-servers.ts';

/** An HTTP server on loopback for the current test. `requests` holds what it was sent. */
export async function httpServer(handle) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    handle(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, url: `${origin}/mcp`, requests, stop, server };
}

export function tool(name, fields = {}) {
  return { name, description: `Does ${name}.`, inputSchema: { type: 'object' }, ...fields };
}

export function text(value) {
  return { content: [{ type: 'text', text: value }] };
}

/** A name for each value of `modern` below. */
export const REVISIONS = [
  ['with sessions', false],
  ['of 2026-07-28', true],
];

/**
 * A server made with the SDK, on streamable HTTP. It keeps sessions, or with `modern` speaks only 2026-07-28.
 * `guard` may answer a request itself, and then returns true. `tools` can be changed later; `calls` records what ran.
 */
export async function upstream({ tools = [tool('echo')], handlers = {}, modern = false, guard } = {}) {
  const state = { tools, calls: [], sessions: new Map() };
  const makeServer = () => {
    const prompts = handlers['prompts/list'] && { prompts: { listChanged: true } };
    const capabilities = { tools: { listChanged: true }, ...prompts };
    const server = new Server({ name: 'upstream', version: '1.0.0' }, { capabilities });
    server.setRequestHandler('tools/list', () => ({ tools: state.tools }));
    for (const [method, handler] of Object.entries(handlers)) server.setRequestHandler(method, handler);
    server.setRequestHandler('tools/call', (request, context) => {
      state.calls.push(request.params);
      return handlers['tools/call']?.(request, context) ?? text(`ran ${request.params.name}`);
    });
    return server;
  };

  const stateless = createMcpHandler(makeServer, { legacy: 'reject' });
  const withSessions = async (request, response) => {
    const id = request.headers['mcp-session-id'];
    if (id && !state.sessions.has(id)) return response.writeHead(404).end();
    if (id) return state.sessions.get(id).transport.handleRequest(request, response);
    const server = makeServer();
    const transport = new NodeStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (created) => state.sessions.set(created, server),
      onsessionclosed: (closed) => state.sessions.delete(closed),
    });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  };
  const handle = modern ? toNodeHandler(stateless) : withSessions;
  const http = await httpServer(
    async (request, response) => (await guard?.(request, response)) || handle(request, response),
  );
  const announceTools = () =>
    modern
      ? stateless.notify.toolsChanged()
      : Promise.all([...state.sessions.values()].map((server) => server.sendToolListChanged()));
  return Object.assign(state, http, { announceTools });
}

// server-everything listens on every interface and cannot say which port it got.
const ON_LOOPBACK = `import { Server } from 'node:net';
const { listen } = Server.prototype;
Server.prototype.listen = function (port) {
  return listen.call(this, Number(port), '127.0.0.1', () => process.send(this.address().port));
};`;

/** The reference server, on loopback for the current test. */
export async function everything({ transport = 'streamableHttp', port = 0 } = {}) {
  const main = referenceMain('everything');
  const preload = `data:text/javascript,${encodeURIComponent(ON_LOOPBACK)}`;
  const child = spawn(process.execPath, ['--import', preload, main, transport], {
    env: { PORT: String(port) },
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const exited = once(child, 'exit');
  const stop = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  onTestFinished(stop);
  const [bound] = await once(child, 'message');
  return { url: `http://127.0.0.1:${bound}/${transport === 'sse' ? 'sse' : 'mcp'}`, port: bound, stop };
}
