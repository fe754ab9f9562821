import { Client } from '@modelcontextprotocol/client';
import { onTestFinished } from 'vitest';
import { CLI } from './cli.ts';
import { entry, scratch } from './registry.ts';
import { inProcessTransport, processTransport } from './stdio.ts';

/** An entry with one remote source. */
export function remote(url, { headers, transport, ...fields } = {}) {
  return entry({ sources: [{ type: 'remote', url, headers, transport }], ...fields });
}

/**
 * The gateway with an SDK client. `onElicit` makes that a client that can open sign-in pages. Gateways in this process
 * share one environment, that of the last to start; `ownProcess` starts the built executable instead.
 */
export async function gateway(args, { env = {}, home = scratch(), onElicit, ownProcess = false, ...options } = {}) {
  const variables = { ROSTER_HOME: home, ...env };
  const { transport, log } = ownProcess
    ? processTransport({ command: process.execPath, args: ['--', CLI, 'gateway', ...args], env: variables })
    : inProcessTransport(['gateway', ...args], variables);
  const capabilities = onElicit ? { elicitation: { url: {} } } : {};
  const client = new Client({ name: 'test', version: '1.0.0' }, { capabilities, ...options });
  const heard = {
    tools: 0,
    prompts: 0,
    completed: [],
    get stderr() {
      return log();
    },
  };
  for (const kind of ['tools', 'prompts']) {
    client.setNotificationHandler(`notifications/${kind}/list_changed`, () => void heard[kind]++);
  }
  client.setNotificationHandler(
    'notifications/elicitation/complete',
    ({ params }) => void heard.completed.push(params.elicitationId),
  );
  if (onElicit) client.setRequestHandler('elicitation/create', ({ params }) => onElicit(params));
  await client.connect(transport);
  onTestFinished(() => client.close());

  const call = async (name, input = {}, callOptions = {}) => {
    const result = await client.callTool({ name, arguments: input }, callOptions);
    return { ...result, text: result.content.map((block) => block.text).join('\n') };
  };
  const allTools = async () => (await client.listTools(undefined, { cacheMode: 'refresh' })).tools;
  return {
    client,
    heard,
    call,
    allTools,
    /** The names of the merged tools. */
    tools: async () => (await allTools()).map(({ name }) => name).filter((name) => !name.includes('_remote_mcp_')),
    search: async (query, more) => (await call('search_remote_mcp_servers', { query, ...more })).structuredContent,
    list: async () => (await call('list_remote_mcp_servers')).structuredContent.servers,
    enable: (id, wait) => call('enable_remote_mcp_server', { id, wait }),
    disable: (id) => call('disable_remote_mcp_server', { id }),
    reset: (id) => call('reset_remote_mcp_server_auth', { id }),
  };
}

/** For `expect.poll`, on a machine that may be very busy. */
export const SOON = { timeout: 60_000 };
