import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLIENTS } from '../../../scripts/clients/index.ts';
import { loadRegistryCatalog } from '../../../scripts/index.ts';
import { CLI, roster } from '../../support/cli.ts';
import { expectConfigs } from '../../support/configs.ts';
import { FULL_REGISTRY } from '../../support/full-registry.ts';
import { referenceMain } from '../../support/reference-servers.ts';
import { entry, makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';
import { upstream } from '../../support/upstream.ts';

const EVERYTHING = referenceMain('everything');
const npm = (name, source) => ({ type: 'npm', package: name, version: '1.0.0', ...source });

const SERVERS = {
  ledger: entry({
    replaces: ['books'],
    dependencies: { required: ['db'] },
    inputs: {
      TOKEN: { secret: true },
      REGION: { default: 'north', choices: ['north', 'south'] },
      SIZE: { required: false },
    },
    sources: [
      npm('ledger', { args: ['${REGION}', ['--size', '${SIZE}']], env: { TOKEN: '${TOKEN}' } }),
      { type: 'remote', url: 'https://ledger.example.com/mcp' },
    ],
  }),
  wiki: entry({ dependencies: { required: ['db'] }, status: 'deprecated', sources: [npm('wiki')] }),
  db: entry({ sources: [npm('db')] }),
  old: entry({ status: 'archived' }),
  report: entry({ dependencies: { required: ['mac'] } }),
  mac: entry({ sources: [npm('mac', { architecture: 'darwin-arm64' })] }),
};

/** A registry, and `config` run in an empty project folder with an empty home. */
function setUp(servers = SERVERS) {
  const root = makeRegistry(servers, {
    'registry/config.yaml': { profiles: { all: { servers: Object.keys(servers).slice(0, 2) } } },
  });
  const [project, home] = [scratch(), scratch()];
  const env = { HOME: home, USERPROFILE: home, APPDATA: '', XDG_CONFIG_HOME: '', CODEX_HOME: '', ROSTER_HOME: home };
  const config = (words) => roster(['config', '--root', root, ...words.split(' ')], { cwd: project, env });
  return { root, project, home, env, config };
}

/** Starts a config's entry as a client would, in a folder that has nothing to do with it. */
async function connect({ command, args, env }) {
  const cwd = scratch();
  const client = new Client({ name: 'test', version: '1' });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ command, args, env, cwd, stderr: 'ignore' }));
  return client;
}

describe('printing', () => {
  test('brings dependencies first, and keeps notices off stdout', async () => {
    const result = await setUp().config('--profile all --client cursor --set REGION=south --use SIZE');
    expect(Object.keys(result.json().mcpServers)).toEqual(['db', 'ledger', 'wiki']);
    expect(result.json().mcpServers.ledger.args).toEqual(['-y', 'ledger@1.0.0', 'south', '--size', '${env:SIZE}']);
    expect(result.stderr).toBe(
      'warning: wiki is deprecated\nledger needs TOKEN and SIZE in the environment that Cursor starts in\n',
    );
  });

  test('takes a former id, and applies --source to no dependency', async () => {
    const { mcpServers } = (await setUp().config('books --client windsurf --source remote')).json();
    expect(mcpServers.ledger).toEqual({ serverUrl: 'https://ledger.example.com/mcp' });
    expect(mcpServers.db.command).toBe('npx');
  });

  test.each([
    ['ledger --set SIZE=./size', 'SIZE is a relative path'],
    ['ledger --source remote --set SIZE=1', 'SIZE has no effect'],
    ['ledger --use SIZE --platform windows-arm64', 'by its paths on this machine'],
  ])('warns of %s', async (words, message) => {
    const result = await setUp().config(`--client cursor ${words}`);
    expect(result).toMatchObject({ code: 0, stderr: expect.stringContaining(message) });
  });

  test('with no ids, names each server that it leaves out', async () => {
    const result = await setUp().config('--client cursor --platform linux-amd64');
    expect([result.code, Object.keys(result.json().mcpServers)]).toEqual([0, ['db', 'ledger', 'wiki']]);
    expect(result.stderr.match(/(?<=left out: )\w+/g)).toEqual(['mac', 'old', 'report']);
  });

  test.each([
    ['old', 1, 'old is archived'],
    [
      'report --platform linux-arm64',
      1,
      'dependency is refused: mac has no source for linux-arm64; it runs on darwin-arm64',
    ],
    ['db --source image', 1, 'db has no image source; it has npm'],
    ['ledgr', 2, 'did you mean "ledger"?'],
    ['ledger --set TOKEN=hunter2', 2, 'TOKEN is a secret'],
    ['ledger --set SIZE=postgres://me:hunter2@db/a', 2, 'SIZE was given a credential'],
    ['ledger --set hunter2', 2, '--set takes NAME=VALUE'],
    ['ledger --set REGOIN=south', 2, 'did you mean "REGION"?'],
    ['ledger --set REGION=east', 2, 'REGION must be north or south'],
    ['--write ledger', 2, '--write took "ledger" as its file'],
  ])('refuses %s', async (words, code, message) => {
    const { config, project } = setUp();
    const result = await config(`--client cursor ${words}`);
    expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(message) });
    expect(result.stderr).not.toContain('hunter2');
    expect(readdirSync(project)).toEqual([]);
  });
});

describe('--write and --remove', () => {
  test.runIf(process.platform === 'linux').each([
    ['claude-code', 'project', '.mcp.json'],
    ['claude-desktop', 'home', '.config/Claude/claude_desktop_config.json'],
    ['vscode', 'project', '.vscode/mcp.json'],
    ['cursor', 'project', '.cursor/mcp.json'],
    ['windsurf', 'home', '.codeium/windsurf/mcp_config.json'],
    ['codex', 'home', '.codex/config.toml'],
    ['gemini', 'project', '.gemini/settings.json'],
    ['zed', 'home', '.config/zed/settings.json'],
    ['opencode', 'project', 'opencode.json'],
  ])("find %s's own file", async (client, folder, file) => {
    const place = setUp();
    expect(await place.config(`db --client ${client} --write`)).toMatchObject({ code: 0, stdout: '' });
    expect(readFile(place[folder], file)).toContain('db@1.0.0');
  });

  test('undo each other, and a dependency stays while it is required', async () => {
    const { config, project } = setUp();
    const original = '{\r\n  // mine\r\n  "theme": "dark",\r\n}';
    const file = join(writeTree(project, { 'opencode.jsonc': original }), 'opencode.jsonc');
    await config('ledger wiki --client opencode --write');
    const { ino } = statSync(file);
    expect((await config('ledger --client opencode --write')).stderr).toContain('opencode.jsonc is up to date');
    expect(statSync(file).ino).toBe(ino);
    const update = await config('ledger --client opencode --write --set REGION=south');
    expect(update.stderr).toContain('Changed command of ledger in opencode.jsonc.');
    expect((await config('ledger --client opencode --remove')).stderr).toBe('Removed ledger from opencode.jsonc.\n');
    expect((await config('wiki --client opencode --remove')).stderr).toBe('Removed wiki and db from opencode.jsonc.\n');
    expect(readFile(file)).toBe(original);
  });

  test('remove a server that has left the catalog, and create no file', async () => {
    const { config, project } = setUp();
    writeTree(project, { 'my.json': '{"mcpServers":{"gone":{},"db":{}}}' });
    await config('gone --client cursor --write my.json --remove');
    expect(readFile(project, 'my.json')).toBe('{"mcpServers":{"db":{}}}');
    expect((await config('db --client cursor --remove')).stderr).toContain('Nothing to remove');
    expect(readdirSync(project)).toEqual(['my.json']);
  });

  test.each([
    ['{ "context_servers": ', 'my.json:1:22'],
    [Buffer.from('\uFEFF{}', 'utf16le'), 'not UTF-8'],
  ])('leave a file that does not parse alone', async (content, message) => {
    const { config, project, home } = setUp();
    writeTree(project, { 'my.json': content });
    const result = await config('ledger --client zed --write my.json');
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
    expect(readFile(project, 'my.json')).toBe(content.toString());
    expect(existsSync(join(home, 'state'))).toBe(false);
  });
});

test('a launcher written from a catalog alone starts from any folder, with its secret from a private file', async () => {
  const source = { type: 'command', command: process.execPath, args: [EVERYTHING], env: { API_KEY: '${TOKEN}' } };
  const { root, project, home, env } = setUp({
    demo: entry({ inputs: { TOKEN: { secret: true } }, sources: [source] }),
  });
  await roster(['generate', '--root', root]);
  writeTree(project, { 'catalog.json': readFile(root, 'generated/catalog.json') });
  const words = 'config demo --client claude-desktop --catalog catalog.json --write my.json';
  await roster(words.split(' '), { cwd: project, env });
  const envFile = join(home, 'state/env/demo.env');
  expect([readFile(envFile), statSync(envFile).mode & 0o777]).toEqual(['TOKEN=\n', 0o600]);
  writeFileSync(envFile, 'TOKEN=from-the-file\n');

  const { demo } = JSON.parse(readFile(project, 'my.json')).mcpServers;
  expect([demo.command, demo.args[1]]).toEqual([process.execPath, CLI]);
  const client = await connect(demo);
  const { content } = await client.callTool({ name: 'get-env', arguments: {} });
  expect(JSON.parse(content[0].text).API_KEY).toBe('from-the-file');
});

test.each(['claude-desktop', 'codex'])("the gateway that %s starts can use a remote's secret", async (id) => {
  const remote = await upstream();
  const { config, home } = setUp({
    catalog: entry({ sources: [{ type: 'command', command: 'mcp-roster', args: ['gateway'] }] }),
    wiki: entry({
      inputs: { TOKEN: { secret: true } },
      sources: [{ type: 'remote', url: remote.url, headers: { Authorization: 'Bearer ${TOKEN}' } }],
    }),
  });
  const { stdout } = await config(`catalog --client ${id}`);
  const gateway = id === 'codex' ? parseToml(stdout).mcp_servers.catalog : JSON.parse(stdout).mcpServers.catalog;
  if (id === 'claude-desktop') writeTree(home, { 'state/env/catalog.env': 'TOKEN=sesame\n' });
  const forwarded = Object.fromEntries((gateway.env_vars ?? []).map((name) => [name, 'sesame']));
  const client = await connect({ ...gateway, env: { ...gateway.env, ...forwarded } });
  await client.callTool({ name: 'enable_remote_mcp_server', arguments: { id: 'wiki', wait: true } });
  expect(remote.requests.at(-1)?.headers.authorization).toBe('Bearer sesame');
});

test.each(CLIENTS)('every kind of server has a config for $name, unless its status or platform forbids', (client) => {
  const servers = {
    python: entry({ sources: [{ type: 'pypi', package: 'ledger', version: '1.0.0' }] }),
    'only-windows': entry({ sources: [npm('ledger', { architecture: 'windows-amd64' })] }),
    planned: entry({ status: 'stub' }),
    retired: entry({ status: 'archived' }),
  };
  const catalog = loadRegistryCatalog({ root: makeRegistry(servers, FULL_REGISTRY) });
  expect(catalog.servers).toHaveLength(6);
  expectConfigs(client, catalog);
});

test('--write refuses a pipe, which it would wait on', async () => {
  const root = makeRegistry({ ledger: entry() });
  execFileSync('mkfifo', [join(root, 'pipe')]);
  const result = await roster(['config', 'ledger', '--client', 'cursor', '--write', 'pipe'], { cwd: root });
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('pipe is not a file to merge into') });
});
