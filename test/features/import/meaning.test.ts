// What a client's file says has to survive import and config, or be named in a notice.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { roster } from '../../support/cli.ts';
import { imported } from '../../support/laptop.ts';
import { readFile } from '../../support/registry.ts';

const NPX = { command: 'npx', args: ['-y', 'notes@1.0.0'] };
const SOURCE = { type: 'npm', package: 'notes', version: '1.0.0' };
const TOML = '[mcp_servers.notes]\ncommand = "npx"\nargs = ["-y", "notes@1.0.0"]\n';
const OPENCODE = { type: 'local', command: ['npx', '-y', 'notes@1.0.0'] };
const plain = (more, file = '.mcp.json', key = 'mcpServers') => ({ [file]: { [key]: { notes: { ...NPX, ...more } } } });
const vscode = (server) => ({ '.vscode/mcp.json': { servers: { notes: server } } });

async function configOf({ root }, client) {
  const { stdout } = await roster(['config', '--client', client, '--platform', 'linux-amd64', '--root', root]);
  const [servers] = Object.values(JSON.parse(stdout));
  return { ...servers.notes, prompts: JSON.parse(stdout).inputs };
}

describe('what was off stays off', () => {
  test.each([
    ['Cline', plain({ disabled: true })],
    ['a quoted switch', plain({ disabled: 'true' })],
    ['Zed', plain({ enabled: false }, 'settings.json', 'context_servers')],
    ['Codex', { 'config.toml': `${TOML}enabled = false\n` }],
    [
      'Goose',
      {
        'config.yaml': {
          extensions: {
            own: { type: 'builtin' },
            notes: { type: 'stdio', cmd: 'npx', args: NPX.args, enabled: false },
          },
        },
      },
    ],
    ["OpenCode's tools", { 'opencode.json': { mcp: { notes: OPENCODE }, tools: { 'notes*': false } } }],
    ["Gemini CLI's exclusions", { 'settings.json': { mcpServers: { notes: NPX }, mcp: { excluded: ['notes'] } } }],
    ["Gemini CLI's allowed names", { 'settings.json': { mcpServers: { notes: NPX }, mcp: { allowed: ['other'] } } }],
    [
      "Gemini CLI's own file",
      plain({}, 'settings.json'),
      { 'mcp-server-enablement.json': { notes: { enabled: false } } },
    ],
    [
      "Claude Code's project",
      { '.claude.json': { projects: { '/a': { mcpServers: { notes: NPX }, disabledMcpServers: ['notes'] } } } },
    ],
    ["Claude Code's settings", plain(), { '.claude/settings.local.json': { disabledMcpjsonServers: ['notes'] } }],
    ["Copilot CLI's settings", plain({}, 'mcp-config.json'), { 'settings.json': { disabledMcpServers: ['notes'] } }],
  ])('in %s', async (_, files, beside) => {
    const { entries, said } = await imported(files, beside);
    expect(entries).toEqual({ notes: { status: 'archived', sources: [SOURCE] } });
    expect(said).toContain('it was switched off');
  });

  test('unless another file has it on, in whichever order they come', async () => {
    const [off, on] = [plain({ disabled: true }, 'a/.mcp.json'), plain({ disabledTools: ['drop'] }, 'b/.mcp.json')];
    for (const files of [
      { ...off, ...on },
      { ...on, ...off },
    ]) {
      expect((await imported(files)).entries.notes).toMatchObject({
        status: 'active',
        tool_access: { deny: ['drop'] },
      });
    }
  });

  test.each([
    [
      plain({ includeTools: ['read', 'find(a)'], excludeTools: ['drop'] }, 'settings.json'),
      { allow: ['read', 'find'], deny: ['drop'] },
    ],
    [
      { 'config.toml': `${TOML}enabled_tools = ["read"]\ndisabled_tools = ["drop"]\n` },
      { allow: ['read'], deny: ['drop'] },
    ],
    [plain({ disabledTools: ['drop'] }), { deny: ['drop'] }],
    [plain({ tools: ['read'] }, 'mcp-config.json'), { allow: ['read'] }],
    [plain({ tools: [] }, 'mcp-config.json'), { allow: [] }],
    [plain({ tools: ['*'] }, 'mcp-config.json'), undefined],
    [
      { 'opencode.json': { mcp: { notes: OPENCODE }, permission: { 'notes_drop*': 'deny', notes_read: 'ask' } } },
      { deny: ['drop*'] },
    ],
    [plain(), { deny: ['drop'] }, { '.claude/settings.json': { permissions: { deny: ['mcp__notes__drop', 'Bash'] } } }],
  ])('a tool filter becomes tool_access: %j', async (files, access, beside) => {
    expect((await imported(files, beside)).entries.notes.tool_access).toEqual(access);
  });
});

describe('references stay references', () => {
  test("the editor's own variables come back with no prompt, and other clients get their own spelling or a launcher", async () => {
    const server = { command: 'node', args: ['${userHome}${/}a.js', '${env:TEAM}', '${workspaceFolder}/docs'] };
    const result = await imported(vscode(server));
    expect(await configOf(result, 'vscode')).toEqual({
      type: 'stdio',
      command: 'node',
      args: ['${userHome}/a.js', '${env:TEAM}', '${workspaceFolder}/docs'],
    });
    expect((await configOf(result, 'claude-code')).args).toContain('run');
    const { stdout } = await roster(['run', 'notes', '--dry-run', '--root', result.root], {
      cwd: result.cwd,
      env: { HOME: '/home/a', TEAM: 'ops' },
    });
    expect(stdout).toMatch(/node \/home\/a\/a\.js ops .*roster tést-\w+\/docs/);
    const home = await imported(vscode({ command: 'node', args: ['${userHome}/a.js'] }));
    expect((await configOf(home, 'opencode')).command).toEqual(['node', '{env:HOME}/a.js']);
  });

  test('a default stays a fallback', async () => {
    const written = {
      command: 'node',
      args: ['--at=${AT:-}'],
      env: { URL: '${URL:-http://localhost:1}', LEVEL: '${LEVEL:-}' },
    };
    const result = await imported({ '.mcp.json': { mcpServers: { notes: written } } });
    expect(await configOf(result, 'claude-code')).toEqual(written);
    expect((await roster(['config', '--client', 'claude-code', '--root', result.root])).stderr).toBe(
      'notes uses LEVEL, URL and AT if set in the environment that Claude Code starts in\n',
    );
    expect(await configOf(result, 'cursor')).toMatchObject({
      args: expect.arrayContaining(['run']),
      env: { URL: '${env:URL}' },
    });
    const dryRun = async (env) => (await roster(['run', 'notes', '--dry-run', '--root', result.root], { env })).stdout;
    expect(await dryRun({ URL: '' })).toContain('localhost:1');
    expect(await dryRun({ URL: 'http://localhost:2' })).toContain('localhost:2');
  });

  test('an extended PATH is extended again', async () => {
    const result = await imported(vscode({ command: 'node', env: { PATH: '/opt/bin:${env:PATH}' } }));
    expect((await configOf(result, 'cursor')).env).toEqual({ PATH: '/opt/bin:${env:PATH}' });
    const launched = await configOf(result, 'vscode');
    expect([launched.args.includes('run'), launched.env?.PATH, launched.prompts]).toEqual([true, undefined, undefined]);
    expect(
      (await roster(['run', 'notes', '--dry-run', '--root', result.root], { env: { PATH: '/bin' } })).stdout,
    ).toContain('PATH=/opt/bin:/bin');
  });

  test('a relative path stays relative to the project, and the probe does not look for it in the registry', async () => {
    const result = await imported({
      '.mcp.json': { mcpServers: { notes: { command: './bin/notes' }, other: { command: 'node', cwd: 'tools' } } },
    });
    expect(result.entries.other.sources[0].cwd).toBe('${workspaceFolder}/tools');
    expect((await configOf(result, 'claude-code')).command).toBe('./bin/notes');
    expect((await configOf(result, 'cursor')).command).toBe('${workspaceFolder}/bin/notes');
    expect((await roster(['validate', '--strict', '--root', result.root])).code).toBe(0);
    expect((await roster(['probe', 'notes', '--root', result.root])).stdout).toMatch(
      /skipped[\s\S]*user's own project/,
    );
  });

  test('an env file is said to be lost', async () => {
    expect((await imported(plain({ envFile: '.env' }))).said).toMatch(/gets none of its variables.*--env-file/);
  });

  test("Codex's named variables become inputs, and its text stays text", async () => {
    const remote =
      '[mcp_servers.wiki]\nurl = "https://a.example/mcp"\nbearer_token_env_var = "WIKI"\nenv_http_headers = { X-Team = "TEAM" }\nhttp_headers = { X-Side = "north" }\n';
    const { entries } = await imported({
      'config.toml':
        `\uFEFF${TOML}env_vars = ["TEAM"]\nstartup_timeout_sec = 90\nenv.A = "\${B}"\n${remote}`.replaceAll(
          '\n',
          '\r\n',
        ),
    });
    expect(entries.notes).toMatchObject({ startup_timeout: 90, sources: [{ env: { TEAM: '${TEAM}', A: '$${B}' } }] });
    expect(entries.wiki).toMatchObject({
      inputs: { WIKI: { secret: true } },
      sources: [{ headers: { 'X-Side': 'north', 'X-Team': '${TEAM}', Authorization: 'Bearer ${WIKI}' } }],
    });
  });
});

describe('credentials', () => {
  const KEY = 'q7Rv2LmZ9pWc4NsT8b';
  const sourceOf = async (server) =>
    (await imported({ '.mcp.json': { mcpServers: { notes: server } } })).entries.notes.sources[0];

  test.each([
    [{ url: `https://a.example/u/${KEY}/mcp` }, { url: 'https://a.example/u/${NOTES_KEY}/mcp' }],
    [
      { url: `https://a.example/mcp?sig=${KEY}&side=north` },
      { url: 'https://a.example/mcp?sig=${NOTES_SIG}&side=north' },
    ],
    [
      { url: 'https://a.example/mcp', headers: { 'X-Acme': 'abcd-1234-efgh' } },
      { headers: { 'X-Acme': '${NOTES_ACME}' } },
    ],
    [
      { command: 'a', env: { NOTIFY: 'https://hooks.chat.example/services/T01/B02/abc' } },
      { env: { NOTIFY: '${NOTIFY}' } },
    ],
    [
      { command: 'a', args: ['db://app:p@ss/w0rd@db.example/app'] },
      { args: ['db://app:${NOTES_PASSWORD}@db.example/app'] },
    ],
    [{ command: 'a', args: ['--licence', KEY] }, { args: ['--licence', '${NOTES_LICENCE}'] }],
  ])('%j', async (server, expected) => {
    expect(await sourceOf(server)).toMatchObject(expected);
  });

  test('plain values stay plain', async () => {
    const env = {
      JIRA_PROJECT_KEY: 'OPS',
      SSH_KEY: '/etc/ssh/id',
      TENANT_ID: '0f8fad5b-d9cb-469f-a165-70867728950e',
      MODEL: 'large-model-20260101',
      DOCS: 'https://docs.example/v2/getting-started?page=12',
      CLASS: 'PostgresConnectionManager',
      CACHE: '/var/tmp/q7Rv2LmZ9pWc4NsT8b/cache',
    };
    const args = ['--key', 'name', 'sequentialthinking2', 'tool@1.2.3-beta.20260101', `owner/repo#${'a1'.repeat(20)}`];
    expect(await sourceOf({ command: 'a', args, env })).toEqual({ type: 'command', command: 'a', args, env });
    const headers = { 'X-Api-Version': '2026-01-01', 'X-Toolsets': 'repos,issues', 'User-Agent': 'tool/1.2.3-beta' };
    expect((await sourceOf({ url: 'https://a.example/mcp', headers })).headers).toEqual(headers);
  });
});

test.each([
  ['a plugin with servers at the top', { '.mcp.json': { notes: NPX } }],
  ["Continue's list", { 'notes.yaml': { name: 'Notes', schema: 'v1', mcpServers: [{ name: 'notes', ...NPX }] } }],
  ['nulls', plain({ env: null, cwd: null, timeout: null })],
  ['a comment among the servers', { '.mcp.json': { mcpServers: { _comment: 'ours, all of them', notes: NPX } } }],
  [
    'a command inside "transport"',
    { '.mcp.json': { mcpServers: { notes: { transport: { type: 'stdio', ...NPX } } } } },
  ],
])('%s is read', async (_, files) => {
  expect(await imported(files)).toMatchObject({ code: 0, entries: { notes: { sources: [SOURCE] } } });
});

test("numbers are read as text, a null is said to be inherited, and Continue's secrets are inputs", async () => {
  const { entries, said } = await imported(vscode({ ...NPX, env: { PORT: 8080, PROXY: null } }));
  expect([entries.notes.sources[0].env, said]).toEqual([{ PORT: '8080' }, expect.stringContaining('cannot unset')]);
  const list = {
    mcpServers: [
      { name: 'notes', url: 'https://a.example/mcp', requestOptions: { headers: { Key: '${{ secrets.NOTES }}' } } },
    ],
  };
  expect((await imported({ 'a.yaml': list })).entries.notes).toMatchObject({
    inputs: { NOTES: { secret: true } },
    sources: [{ headers: { Key: '${NOTES}' } }],
  });
});

test.each([
  [['uvx'], 'uvx is given no package'],
  [['uvx', '--urls', 'a:./b.txt'], 'uvx is given no package'],
  [['npx', '-y'], 'npx is given no package'],
  [['docker', 'run', '-i', '--rm'], 'no image'],
  [['docker', 'run', '-e', '-e', 'example/a:1'], 'name of a variable'],
])('%j could not have started, and is refused', async ([command, ...args], reason) => {
  expect((await imported({ '.mcp.json': { mcpServers: { notes: { command, args } } } })).refused).toEqual([
    { source: 'notes (.mcp.json)', reason: expect.stringContaining(reason) },
  ]);
});

test('a mistake in TOML has its line and column', async () => {
  const syntax = await imported({ 'config.toml': `${TOML}cwd = \n` });
  expect(syntax.diagnostics).toMatchObject([{ rule: 'syntax', line: 4, column: 7 }]);
  const type = await imported({ 'config.toml': `${TOML}\n[mcp_servers.wiki]\n  url = 7\n` });
  expect(type.diagnostics).toContainEqual(expect.objectContaining({ rule: 'wrong-type', line: 6, column: 9 }));
});

describe('--write', () => {
  test("leaves one copy of a server whose name changed, with the user's settings and their path to npx", async () => {
    const written = { command: '/opt/node/bin/npx', args: NPX.args, autoApprove: ['read'] };
    const result = await imported({ '.cursor/mcp.json': { mcpServers: { 'My Notes': written } } });
    expect(result.said).toContain('"My Notes" is no id, so it is now called my-notes');
    const { stderr } = await roster(['config', '--client', 'cursor', '--write', '--root', result.root], {
      cwd: result.cwd,
    });
    expect(JSON.parse(readFile(result.cwd, '.cursor/mcp.json')).mcpServers).toEqual({
      'my-notes': { type: 'stdio', ...written },
    });
    expect(stderr).toMatch(/Renamed My Notes to my-notes[\s\S]*an allow-list will not match it/);
  });

  test('keeps a name by which the server is switched off elsewhere', async () => {
    const { root, cwd } = await imported(plain(), {
      '.gemini/settings.json': { mcp: { excluded: ['Notes'] }, mcpServers: { Notes: NPX } },
    });
    await roster(['config', '--client', 'gemini', '--write', '--root', root], { cwd });
    expect(Object.keys(JSON.parse(readFile(join(cwd, '.gemini/settings.json'))).mcpServers)).toEqual(['Notes']);
  });
});

test("a launcher is no new server, and another list's is refused", async () => {
  const launcher = (...args) => ({
    command: 'mcp-roster',
    args: [...args, '--catalog', 'https://a.example/catalog.json'],
  });
  const { entries, refused } = await imported({
    '.mcp.json': { mcpServers: { all: launcher('gateway'), wiki: launcher('run', 'wiki') } },
  });
  expect(entries.all.sources).toEqual([{ type: 'command', command: 'mcp-roster', args: ['gateway'] }]);
  expect(refused).toMatchObject([{ reason: expect.stringContaining('of another list') }]);
});

test("a name with someone's handle in it is imported, and one that looks like a key is refused", async () => {
  const server = { command: 'npx', args: ['-y', 'notes@1.0.0'] };
  const mcpServers = { 'marguerite19770511-notes': server, k9Xq2LmZ7vB4nR8tW1cY5: server };
  const result = await imported({ 'mcp.json': { mcpServers } });
  expect(result.imported).toEqual(['marguerite19770511-notes']);
  expect(result.refused).toMatchObject([{ reason: expect.stringContaining('its name may hold a credential') }]);
});

test('a slug in an address stays, though it ends in digits', async () => {
  const url = 'https://mcp.example.com/notes-by-marguerite19770511/mcp';
  const { entries } = await imported({ 'mcp.json': { mcpServers: { notes: { type: 'http', url } } } });
  expect(entries.notes.sources[0].url).toBe(url);
});
