import { execFile, execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { CLI, PROJECT } from '../../support/cli.ts';
import { remote } from '../../support/gateway.ts';
import { makeRegistry, scratch, writeTree } from '../../support/registry.ts';

const VERSION = '2.12.0';
const FOLDER = join(PROJECT, '.cache/inspector');
const INSPECTOR = join(FOLDER, 'node_modules/@modelcontextprotocol/inspector/clients/launcher/build/index.js');
const EVERYTHING = join(PROJECT, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');
const PORT = '3001';

beforeAll(() => {
  const stamp = join(FOLDER, `installed-${VERSION}`);
  if (existsSync(stamp)) return;
  writeTree(FOLDER, {
    'package.json': { private: true, dependencies: { '@modelcontextprotocol/inspector': VERSION } },
  });
  execFileSync('npm', ['install', '--prefix', FOLDER, '--ignore-scripts', '--no-audit', '--no-fund'], {
    stdio: 'pipe',
  });
  writeFileSync(stamp, '');
});

test('the MCP Inspector searches, enables, lists, calls and disables', { timeout: 600_000 }, async () => {
  const root = makeRegistry({ demo: remote(`http://127.0.0.1:${PORT}/mcp`, { name: 'Everything' }) });
  const home = scratch();
  // The Inspector starts the gateway anew for each request, hence --remember.
  const gateway = {
    command: process.execPath,
    args: [CLI, 'gateway', '--root', root, '--remember'],
    env: { ROSTER_HOME: home },
  };
  writeTree(home, { 'mcp.json': { mcpServers: { gateway } } });
  const inspector = [
    INSPECTOR,
    '--cli',
    '--config',
    join(home, 'mcp.json'),
    '--server',
    'gateway',
    '--connect-timeout',
    '60000',
  ];
  const list = [...inspector, '--method', 'tools/list'];
  const call = (name, argument) => [
    ...inspector,
    '--method',
    'tools/call',
    '--tool-name',
    name,
    '--tool-arg',
    argument,
  ];
  const commands = [
    call('search_remote_mcp_servers', 'query=evrything'),
    call('enable_remote_mcp_server', 'id=demo'),
    list,
    call('demo_echo', 'message=hi'),
    call('disable_remote_mcp_server', 'id=demo'),
    list,
  ];

  const isolate = ['--map-root-user', '--net', '--pid', '--fork', '--kill-child'];
  const session = [process.execPath, join(import.meta.dirname, 'inspector-session.mjs')];
  const env = {
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin:/usr/sbin:/sbin`,
    HOME: home,
    MCP_INSPECTOR_SECRET_STORE: 'memory',
  };
  const plan = JSON.stringify({ server: EVERYTHING, port: PORT, commands });
  const { stdout } = await promisify(execFile)('unshare', [...isolate, ...session, plan], { cwd: home, env });

  const [found, enabled, listed, echoed, disabled, relisted] = JSON.parse(stdout);
  expect(found.structuredContent.servers).toMatchObject([{ id: 'demo', enabled: false }]);
  expect(enabled.structuredContent).toMatchObject({ id: 'demo', started: false });
  expect(listed.tools.map(({ name }) => name)).toContain('demo_echo');
  expect(echoed.content).toEqual([{ type: 'text', text: 'Echo: hi' }]);
  expect(disabled.structuredContent.id).toBe('demo');
  expect(relisted.tools).toHaveLength(5);
});
