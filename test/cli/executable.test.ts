// Other tests call the sources in process. These show that each command also works as it is built and shipped.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../scripts/cli/commands.ts';
import { PROJECT, rosterProcess } from '../support/cli.ts';
import { committed } from '../support/git.ts';
import { pagedImageRegistry } from '../support/images.ts';
import { eventually, startRoster } from '../support/launch.ts';
import { referenceServer, scripted, server } from '../support/probe.ts';
import { entry, makeRegistry, readFile, scratch, writeTree } from '../support/registry.ts';

const { command, args } = scripted();
const INITIALIZE = JSON.stringify({
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } },
});

function registry() {
  const tools = { post: { description: 'Posts.', input_schema: 'schemas/post.json' } };
  return makeRegistry(
    { ledger: entry({ tools }), local: server(scripted()) },
    {
      'schemas/post.json': { type: 'object', properties: { amount: { type: 'number' } } },
      'mcp.json': { mcpServers: { notes: { command, args } } },
    },
  );
}

async function behind() {
  const { host } = await pagedImageRegistry({ 'sea/tides': ['1.0.0', '2.0.0'] });
  return makeRegistry({ tides: server({ type: 'image', image: `${host}/sea/tides:1.0.0` }) });
}

/** Runs a command line that must succeed, and gives what it printed. */
async function run(line, cwd = registry()) {
  const { code, stdout, stderr } = await rosterProcess(line.split(' '), { cwd, env: { ROSTER_HOME: scratch() } });
  expect(code, stderr + stdout).toBe(0);
  return stdout;
}

/** Runs a command line that must succeed, and gives a file that it wrote. */
async function written(line, file) {
  const root = registry();
  await run(line, root);
  return readFile(root, file);
}

/** Starts a command that goes on until it is stopped, and waits for its first line. */
async function started(line, input = '') {
  const running = startRoster([...line.split(' '), '--root', registry()], { ROSTER_HOME: scratch() });
  running.child.stdin.write(input);
  await eventually(() => expect(running.stdout, running.stderr).toContain('\n'));
  return running;
}

const RUNS = {
  validate: async () => expect(JSON.parse(await run('validate --format json')).diagnostics).toEqual([]),
  generate: async () => expect(await written('generate', 'generated/tools.ts')).toContain('amount?: number'),
  check: async () => {
    const root = committed(writeTree(registry(), { 'package.json': { name: 'ours', version: '1.0.0' } }));
    writeTree(root, { 'registry/servers/notes/server.yaml': server(scripted()) });
    expect(await run('check --write', root)).toMatch(/passed +probe +1 started/);
  },
  add: async () => {
    const line = 'add wiki --description Reads. --domain code --safety-level low --status stub';
    expect(await written(line, 'registry/servers/wiki/server.yaml')).toContain('description: Reads.');
  },
  'add-tool': async () => {
    expect(await written('add-tool ledger.read', 'registry/tools_registry.json')).toContain('"id": "ledger.read"');
  },
  changeset: async () => {
    const root = writeTree(registry(), {
      'package.json': { name: 'ours', version: '1.0.0', workspaces: ['servers/*'] },
      'servers/notes/package.json': { name: 'notes', version: '0.1.0' },
      '.changeset/config.json': readFile(PROJECT, '.changeset/config.json'),
      '.changeset/notes.md': '---\nours: minor\n---\n\nAdd notes.\n',
    });
    symlinkSync(join(PROJECT, 'node_modules'), join(root, 'node_modules'));
    await run('changeset version', root);
    const manifest = { name: 'ours', version: '1.1.0', workspaces: ['servers/*'] };
    expect(JSON.parse(readFile(root, 'package.json'))).toEqual(manifest);
  },
  search: async () => expect(await run('search ledger')).toContain('Reads the ledger.'),
  show: async () => expect(await run('show ledger')).toContain('@example/ledger'),
  import: async () => {
    const line = 'import mcp.json --domain code --safety-level low --status active';
    expect(await written(line, 'registry/servers/notes/server.yaml')).toContain('type: command');
  },
  export: async () => expect(await run('export ledger --to mcp-servers')).toContain('@example/ledger@1.4.0'),
  config: async () => expect(await run('config ledger --client codex')).toContain('[mcp_servers.ledger]'),
  sync: async () => expect(await written('sync --client cursor', '.cursor/mcp.json')).toContain('@example/ledger'),
  audit: async () => expect(await run('audit mcp.json')).toMatch(/approved +notes +listed as local/),
  run: async () => {
    const running = await started('run local', `${INITIALIZE}\n`);
    expect(JSON.parse(running.stdout).result.serverInfo.name).toBe('scripted');
    running.child.stdin.end();
    expect(await running.closed).toEqual([0, null]);
  },
  call: async () => {
    const root = makeRegistry({
      demo: server(referenceServer('everything'), { tools: { echo: { description: 'Echoes.' } } }),
    });
    expect(await run('call demo.echo --args {"message":"hi"}', root)).toContain('hi');
  },
  resolve: async () => expect(await run('resolve mcp.json')).toContain('scripted-server.mjs'),
  probe: async () => {
    const { results } = JSON.parse(await run('probe local --format json'));
    expect(results).toMatchObject([{ id: 'local', verdict: 'ok', tools: ['echo'] }]);
  },
  diff: async () => {
    const root = writeTree(committed(registry()), { 'registry/servers/wiki/server.yaml': entry() });
    expect(JSON.parse(await run('diff --base main --format json', root))).toMatchObject({ bump: 'minor' });
  },
  outdated: async () => expect(await run('outdated', await behind())).toContain('1 outdated'),
  update: async () => expect(await run('update --all --dry-run', await behind())).toContain('1.0.0 -> 2.0.0'),
  gateway: async () => {
    const running = await started('gateway', `${INITIALIZE}\n`);
    expect(JSON.parse(running.stdout).result.instructions).toContain('enable_remote_mcp_server');
    running.child.stdin.end();
    expect(await running.closed).toEqual([0, null]);
  },
  init: async () => {
    const folder = scratch();
    await run('init ours --tool git+https://git.example.com/mcp-roster.git', folder);
    expect(readFile(join(folder, 'ours'), '.github/workflows/pull-request.yml')).toContain('diff');
  },
  site: async () => expect(await written('site --out public', 'public/index.html')).toContain('Ledger'),
  serve: async () => {
    const running = await started('serve --port 0');
    expect(await (await fetch(/http:\S+/.exec(running.stdout)[0])).text()).toContain('Ledger');
    running.child.kill('SIGTERM');
    expect(await running.closed).toEqual([0, null]);
  },
};

test('every command has a run', () => {
  expect(Object.keys(RUNS).sort()).toEqual(Object.keys(COMMANDS).sort());
});

test.each(Object.entries(RUNS))('%s works in the built executable', (_, work) => work());
