import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { formatJson } from '../../core/json.ts';
import { writeFile } from '../../core/write.ts';
import { buildCatalog, catalogServer } from '../../model/catalog.ts';
import { registryOf } from '../../model/registry.ts';
import { median } from './measure.ts';
import { sampleEntry, serverId } from './registries.ts';
import { ROSTER } from './rows.ts';

const SIZE = 25_000;
const QUERIES = ['invoice', 'invocie approve', 'team 12345', 'shipment export', 'nothing-like-this', serverId(777)];
const CALLS = 300;

async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function call(client: Client, name: string, args: Record<string, unknown> = {}): Promise<void> {
  const { isError, content } = await client.callTool({ name, arguments: args });
  if (isError) throw new Error(`${name} failed: ${JSON.stringify(content)}`);
}

function pingServer(): McpServer {
  const server = new McpServer({ name: 'upstream', version: '1.0.0' });
  server.registerTool('ping', {}, () => ({ content: [{ type: 'text', text: 'pong' }] }));
  return server;
}

/** Search over 25,000 servers, and what the gateway adds to a call to a server on loopback. */
export async function benchGateway(scratch: string): Promise<void> {
  const upstream = createServer(toNodeHandler(createMcpHandler(pingServer))).listen(0, '127.0.0.1');
  await once(upstream, 'listening');
  const url = `http://127.0.0.1:${(upstream.address() as AddressInfo).port}/mcp`;
  const servers = Array.from({ length: SIZE - 1 }, (_, number) => catalogServer(serverId(number), sampleEntry(number)));
  servers.push(catalogServer('upstream', { description: 'Answers.', sources: [{ type: 'remote', url }] }));
  const catalog = join(scratch, 'catalog.json');
  writeFile(catalog, formatJson({ ...buildCatalog(registryOf({})), servers }));

  const [gateway, direct] = [new Client({ name: 'bench', version: '1' }), new Client({ name: 'bench', version: '1' })];
  const [command = '', ...args] = [...ROSTER, 'gateway', '--catalog', catalog];
  const search = (query: string): Promise<number> =>
    milliseconds(() => call(gateway, 'search_remote_mcp_servers', { query }));
  try {
    const start = await milliseconds(() =>
      gateway.connect(new StdioClientTransport({ command, args, env: { ROSTER_HOME: scratch } })),
    );
    const firstSearch = await search('invoice');
    const searches: number[] = [];
    for (let round = 0; round < 10; round++) for (const query of QUERIES) searches.push(await search(query));

    await direct.connect(new StreamableHTTPClientTransport(new URL(url)));
    await call(gateway, 'enable_remote_mcp_server', { id: 'upstream', wait: true });
    const [through, straight]: [number[], number[]] = [[], []];
    for (let round = 0; round < CALLS; round++) {
      through.push(await milliseconds(() => call(gateway, 'upstream_ping')));
      straight.push(await milliseconds(() => call(direct, 'ping')));
    }
    const rows = {
      'Start-up': start,
      'The first search, which builds the index': firstSearch,
      'A later search, median': median(searches),
      'A later search, slowest': Math.max(...searches),
      'A call straight to the server, median': median(straight),
      'The same call through the gateway, median': median(through),
    };
    console.log('\n| Gateway with 25,000 servers | Wall time |\n|---|---|');
    for (const [work, time] of Object.entries(rows))
      console.log(`| ${work} | ${time.toFixed(time < 100 ? 1 : 0)} ms |`);
  } finally {
    await Promise.all([gateway.close(), direct.close()]);
    upstream.close().closeAllConnections();
  }
}
