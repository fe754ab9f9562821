import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readlinkSync } from 'node:fs';
import { createServer, type Server as HttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { formatJson } from '../../core/json.ts';
import { writeFile } from '../../core/write.ts';
import { buildCatalog, catalogServer } from '../../model/catalog.ts';
import { registryOf } from '../../model/registry.ts';
import { ROSTER } from './rows.ts';

const WARM_UP = 2000;
const CALLS = 10_000;
const SIDE_BY_SIDE = 20;
/** A leak of 250 bytes for each call would show. */
const GROWTH_MB = 2;
/** Longer than an idle connection is kept. */
const SETTLE_MS = 5000;
const REPORT_MEMORY = 'process.on("message", () => { gc(); gc(); process.send(process.memoryUsage()); })';

interface Level {
  sockets: number;
  heap: number;
  resident: number;
}

/** A server with one session. Its tool "wait" reports progress, and then never answers. */
async function startUpstream(): Promise<HttpServer> {
  const server = new McpServer({ name: 'upstream', version: '1.0.0' });
  server.registerTool('ping', {}, () => ({ content: [{ type: 'text', text: 'pong' }] }));
  server.registerTool('wait', {}, async ({ mcpReq: { notify, signal, _meta } }) => {
    const cancelled = once(signal, 'abort');
    await notify({ method: 'notifications/progress', params: { progressToken: _meta?.progressToken, progress: 1 } });
    await cancelled;
    return { content: [] };
  });
  const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: randomUUID });
  await server.connect(transport);
  const http = createServer((request, response) => transport.handleRequest(request, response)).listen(0, '127.0.0.1');
  await once(http, 'listening');
  return http;
}

async function makeCalls(client: Client, prefix: string, count: number): Promise<void> {
  const call = async (_: unknown, index: number): Promise<void> => {
    const stop = new AbortController();
    const isCancelled = index % 10 === 0;
    const options = isCancelled ? { signal: stop.signal, onprogress: () => stop.abort() } : {};
    try {
      const { isError, content } = await client.callTool({ name: prefix + (isCancelled ? 'wait' : 'ping') }, options);
      if (isError) throw new Error(JSON.stringify(content));
    } catch (error) {
      if (!stop.signal.aborted) throw error;
    }
  };
  for (let done = 0; done < count; done += SIDE_BY_SIDE) await Promise.all(Array.from({ length: SIDE_BY_SIDE }, call));
}

async function levelOf(child: ChildProcess): Promise<Level> {
  await sleep(SETTLE_MS);
  child.send('measure');
  const [{ heapUsed, external, rss }] = await once(child, 'message');
  const folder = `/proc/${child.pid}/fd`;
  // The first four are its stdio and our channel to it.
  const opened = readdirSync(folder).filter((fd) => Number(fd) > 3);
  const sockets = opened.filter((fd) => readlinkSync(join(folder, fd)).startsWith('socket:')).length;
  return { sockets, heap: (heapUsed + external) / 1e6, resident: rss / 1e6 };
}

async function measure(command: 'run' | 'gateway', scratch: string): Promise<[Level, Level]> {
  const upstream = await startUpstream();
  const url = `http://127.0.0.1:${(upstream.address() as AddressInfo).port}/mcp`;
  const servers = [catalogServer('upstream', { description: 'Answers.', sources: [{ type: 'remote', url }] })];
  const catalog = join(scratch, 'relay.json');
  writeFile(catalog, formatJson({ ...buildCatalog(registryOf({})), servers }));

  const [node = '', ...cli] = ROSTER;
  const flags = ['--expose-gc', '--import', `data:text/javascript,${REPORT_MEMORY}`];
  const args = [...flags, ...cli, command, ...(command === 'run' ? ['upstream'] : []), '--catalog', catalog];
  const child = spawn(node, args, { env: { ROSTER_HOME: scratch }, stdio: ['pipe', 'pipe', 'inherit', 'ipc'] });
  const client = new Client({ name: 'bench', version: '1' });
  try {
    // Despite its name, this only frames messages on two streams.
    await client.connect(new StdioServerTransport(child.stdout as Readable, child.stdin as Writable));
    if (command === 'gateway')
      await client.callTool({ name: 'enable_remote_mcp_server', arguments: { id: 'upstream', wait: true } });
    const prefix = command === 'gateway' ? 'upstream_' : '';
    await makeCalls(client, prefix, WARM_UP);
    const early = await levelOf(child);
    await makeCalls(client, prefix, CALLS - WARM_UP);
    return [early, await levelOf(child)];
  } finally {
    child.kill('SIGKILL');
    upstream.close().closeAllConnections();
  }
}

/** Whether `run` and the gateway hold more after 10,000 calls, a tenth of them cancelled, than after 2,000. */
export async function benchRelay(scratch: string): Promise<void> {
  console.log('\n| From 2,000 to 10,000 calls | Open sockets | Live memory | Resident memory | Target |');
  console.log('|---|---|---|---|---|');
  for (const command of ['run', 'gateway'] as const) {
    const [early, late] = await measure(command, scratch);
    const isLevel = late.sockets <= early.sockets && late.heap - early.heap < GROWTH_MB;
    if (!isLevel) process.exitCode = 1;
    const change = (key: keyof Level, digits = 0): string =>
      `${early[key].toFixed(digits)} → ${late[key].toFixed(digits)}`;
    const cells = [change('sockets'), `${change('heap', 1)} MB`, `${change('resident')} MB`];
    console.log(`| ${command} | ${cells.join(' | ')} | level: ${isLevel ? 'met' : '**missed**'} |`);
  }
}
