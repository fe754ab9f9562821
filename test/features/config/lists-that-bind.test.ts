import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadRegistryCatalog } from '../../../scripts/index.ts';
import { configure, launchedIn } from '../../clients/support.ts';
import { roster } from '../../support/cli.ts';
import { entry, makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';
import { httpServer } from '../../support/upstream.ts';

const npm = (more, inputs) => ({ inputs, sources: [{ ...entry().sources[0], ...more }] });
const headers = (name) => ({
  inputs: { [name]: { secret: true } },
  sources: [{ type: 'remote', url: 'https://a.example/mcp', headers: { Authorization: `Bearer \${${name}}` } }],
});
const config = (root, line, options) => roster(['config', ...line.split(' '), '--root', root], options);

describe("a client's own tool filter", () => {
  const filterOf = (client, tool_access) => {
    const { entry: written, usesLauncher } = configure(client, { tool_access });
    const { command: _command, args: _args, type: _type, ...rest } = written;
    return usesLauncher ? 'run' : rest;
  };

  test.each([
    ['codex', { allow: ['a', 'b_1'], deny: ['b*'] }, { enabled_tools: ['a'] }],
    ['codex', { allow: ['*'], deny: ['b'] }, { disabled_tools: ['b'] }],
    ['gemini', { allow: ['a'] }, { includeTools: ['a'] }],
    ['kiro', { deny: ['b'] }, { disabledTools: ['b'] }],
    ['copilot', { allow: ['a'] }, { tools: ['a'] }],
    ['copilot', { deny: ['b'] }, 'run'],
    ['kiro', { allow: ['a'] }, 'run'],
    ['codex', { allow: ['a*'] }, 'run'],
    ['codex', { deny: ['b*'] }, 'run'],
    ['gemini', { allow: ['a(b)'] }, 'run'],
    ['gemini', { allow: [] }, 'run'],
    ['claude-code', { deny: ['b'] }, 'run'],
    ['claude-code', { allow: ['*'], deny: [] }, {}],
  ])('%s, for %j', (client, access, expected) => {
    expect(filterOf(client, access)).toEqual(expected);
  });

  test('never switches on what the file has switched off', async () => {
    const root = makeRegistry({
      a: entry({ tool_access: { allow: ['x', 'y'] } }),
      b: entry({ tool_access: { deny: ['x'] } }),
      c: entry(),
    });
    const mcpServers = { a: { includeTools: ['y', 'z'] }, b: { excludeTools: ['y'] }, c: { excludeTools: ['y'] } };
    const cwd = writeTree(scratch(), { '.gemini/settings.json': { mcpServers } });
    const { stderr } = await config(root, '--client gemini --write', { cwd });
    expect(JSON.parse(readFile(cwd, '.gemini/settings.json')).mcpServers).toMatchObject({
      a: { includeTools: ['y'] },
      b: { excludeTools: ['y', 'x'] },
      c: { excludeTools: ['y'] },
    });
    expect(stderr).toContain('Kept what "includeTools" of a switches off');
  });
});

describe('Claude Code', () => {
  test('gets a launcher for a variable that it would blank in a header', () => {
    expect(launchedIn(headers('NPM_TOKEN'))).toContain('claude-code');
    expect(launchedIn(headers('LEDGER_TOKEN'))).not.toContain('claude-code');
  });

  test('gets a fallback for an optional input, or a launcher where an empty value would do harm', () => {
    const inputs = { A: { required: false }, B: { default: 'north' }, C: { default: 'a}b' } };
    const start = (source) => configure('claude-code', npm(source, inputs), { use: ['A', 'B', 'C'] });
    expect(start({ args: ['${B}'], env: { A: '${A}' } }).entry).toMatchObject({
      args: expect.arrayContaining(['${B:-north}']),
      env: { A: '${A:-}' },
    });
    expect(start({ args: [['--a', '${A}']] })).toMatchObject({ usesLauncher: true, entry: { env: { A: '${A:-}' } } });
    expect(start({ env: { C: '${C}' } })).toMatchObject({ usesLauncher: true, entry: { env: { C: '${C:-}' } } });
  });

  test('gets another key for a name that it reserves, which --remove finds again', async () => {
    const [root, cwd] = [makeRegistry({ workspace: entry() }), scratch()];
    const keys = () => Object.keys(JSON.parse(readFile(cwd, '.mcp.json')).mcpServers ?? {});
    expect((await config(root, '--client claude-code --write', { cwd })).stderr).toContain('reserves its name');
    expect(keys()).toEqual(['workspace-server']);
    await config(root, 'workspace --client claude-code --remove', { cwd });
    expect(keys()).toEqual([]);
  });
});

test('Copilot CLI reads a variable from a file when it would pass it to no server', () => {
  expect(configure('copilot', headers('GITHUB_PERSONAL_ACCESS_TOKEN'))).toMatchObject({
    usesLauncher: true,
    envFile: { path: '/state/ledger.env' },
  });
});

test('--registry-names keys each server as the registry API names it', async () => {
  const root = makeRegistry(
    { a: entry(), b: entry({ official_name: 'io.example/b' }) },
    { 'registry/config.yaml': { namespace: 'com.example' } },
  );
  await roster(['site', '--out', 'site'], { cwd: root });
  const names = JSON.parse(readFile(root, 'site/v0.1/servers/index.json')).servers.map(({ server }) => server.name);
  expect(Object.keys((await config(root, '--client vscode --registry-names')).json().servers)).toEqual(names);
  expect((await config(root, '--client codex --registry-names')).code).toBe(2);
});

describe('--portable', () => {
  test('names no path of this machine, and run finds the file of values by itself', async () => {
    const catalog = loadRegistryCatalog({
      root: makeRegistry({ ledger: entry(npm({ args: ['${SIDE}'] }, { SIDE: {} })) }),
    });
    const { origin } = await httpServer((_, response) => response.end(JSON.stringify(catalog)));
    const [cwd, env] = [scratch(), { ROSTER_HOME: scratch() }];
    const from = ['--catalog', `${origin}/catalog.json`];
    const { stderr } = await roster(['config', '--client', 'zed', '--portable', '--write', 'zed.json', ...from], {
      cwd,
      env,
    });
    expect(JSON.parse(readFile(cwd, 'zed.json')).context_servers.ledger).toEqual({
      command: 'mcp-roster',
      args: ['run', 'ledger', ...from],
    });

    const [, file] = /Created (.*): fill it in/.exec(stderr);
    expect((await roster(['run', 'ledger', '--dry-run', ...from], { env })).stderr).toContain(file);
    writeTree(join(file, '..'), { 'ledger.env': 'SIDE=south\n' });
    expect((await roster(['run', 'ledger', '--dry-run', ...from], { env })).stdout).toContain('south');
    expect((await roster(['run', 'ledger', '--dry-run', '--catalog', `${origin}/other.json`], { env })).code).toBe(1);
  });

  test('asks for the address of the catalog when a launcher needs it', async () => {
    const result = await config(
      makeRegistry({ ledger: entry({ tool_access: { deny: ['a*'] } }) }),
      'ledger --client codex --portable',
    );
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('give --catalog URL') });
  });
});

test('warns when a selection has more tools than the client takes, not counting blocked ones', async () => {
  const tools = Object.fromEntries(Array.from({ length: 101 }, (_, index) => [`t${index}`, { description: 'Posts.' }]));
  const root = makeRegistry({ big: entry({ tools }), narrowed: entry({ tools, tool_access: { deny: ['t0'] } }) });
  expect((await config(root, 'big --client windsurf')).stderr).toContain(
    'these servers have 101 tools, and Windsurf takes 100',
  );
  expect((await config(root, 'narrowed --client windsurf')).stderr).not.toContain('takes 100');
  expect((await config(root, 'big --client vscode')).stderr).toBe('');
});

test("a retired server's successor is named wherever the server is", async () => {
  const sources = [{ type: 'remote', url: 'https://a.example/mcp' }];
  const root = makeRegistry({
    fresh: entry(),
    old: entry({ status: 'deprecated', replaced_by: 'fresh', sources }),
    older: entry({ status: 'archived', replaced_by: 'fresh' }),
  });
  for (const line of [
    'config old --client zed',
    'config older --client zed',
    'run old --dry-run',
    'run older --dry-run',
    'show old',
    'search old',
    'probe older',
  ]) {
    const { stdout, stderr } = await roster(line.split(' '), { cwd: root });
    expect(stdout + stderr, line).toContain('use fresh instead');
  }
  await roster(['generate'], { cwd: root });
  expect(readFile(root, 'generated/CATALOG.md')).toContain('use fresh instead');
  await roster(['site', '--out', 'site'], { cwd: root });
  expect(readFile(root, 'site/servers/old/index.html')).toContain('<a href="../fresh/">');
});
