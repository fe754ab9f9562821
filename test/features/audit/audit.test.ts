import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { laptop } from '../../support/laptop.ts';
import { entry } from '../../support/registry.ts';

const CATALOG_URL = 'https://mcp.example.com/catalog.json';
const from = (source, fields) => entry({ sources: [source], ...fields });
const inputs = {
  KEY: { secret: true },
  SIDE: { choices: ['north', 'south'] },
  SIZE: { required: false },
  IN: { multiple: true },
  TEAM: {},
};
const LIST = {
  ledger: from(
    {
      type: 'npm',
      package: '@example/ledger',
      version: '2.0.0',
      args: [['--size', '${SIZE}'], '${IN}'],
      env: { KEY: '${KEY}', MODE: 'read' },
    },
    { inputs },
  ),
  clock: from({ type: 'pypi', package: 'mcp-clock', version: '1.0' }),
  box: from(
    { type: 'image', image: 'example/box:1.2', volumes: ['${TEAM}:/data:ro'], env: { KEY: '${KEY}' } },
    { inputs },
  ),
  wiki: from(
    {
      type: 'remote',
      url: 'https://${SIDE}.wiki.example/${TEAM}/mcp?readonly=1',
      headers: { Authorization: 'Bearer ${KEY}' },
    },
    { inputs },
  ),
  anywhere: from({ type: 'remote', url: '${TEAM}/mcp' }, { inputs }),
  script: from({ type: 'command', command: 'node', args: ['/opt/script.js'] }),
  narrow: from({ type: 'npm', package: 'narrow', version: '1.0.0' }, { tool_access: { deny: ['drop'] } }),
  old: from({ type: 'npm', package: 'old', version: '1.0.0' }, { status: 'deprecated', replaced_by: 'ledger' }),
};
const line = (text, more) => {
  const [command, ...args] = text.split(' ');
  return { command, args, ...more };
};
const ledger = (text, env) => line(text, { env: { KEY: 'a-value', MODE: 'read', ...env } });

function machine(files) {
  const engineer = laptop(files);
  engineer.publish(LIST, { catalog_url: CATALOG_URL, profiles: { time: { servers: ['clock'] } } });
  return engineer;
}

test('gives each server the verdict for what it starts, whatever its key', async () => {
  const cases = [
    ['approved ledger', ledger('npx -y @example/ledger@2.0.0 /a /b')],
    ['approved ledger', ledger('/opt/bin/npx @example/ledger@2.0.0 --size 5 ${IN}')],
    ['approved ledger', ledger('cmd /c npx --yes @example/ledger@2.0.0 /a')],
    ['outdated ledger', ledger('npx -y @example/ledger@1.9.0 /a')],
    ['unpinned ledger', ledger('npx -y @example/ledger /a')],
    ['unpinned ledger', ledger('npx -y @example/ledger@^2.0.0 /a')],
    ['modified ledger', ledger('npx -y @example/ledger@2.0.0 /a --write')],
    ['modified ledger', ledger('npx -y @example/ledger@2.0.0')],
    ['modified ledger', ledger('npx -y @example/ledger@2.0.0 /a', { MODE: 'write' })],
    ['modified ledger', ledger('npx -y @example/ledger@2.0.0 /a', { MODE: undefined })],
    ['modified ledger', ledger('npx -y @example/ledger@2.0.0 /a', { NODE_OPTIONS: '-r x' })],
    ['modified ledger', ledger('npx -y --registry https://other.example @example/ledger@2.0.0 /a')],
    ['modified ledger', ledger('npx -y -p other -p @example/ledger@2.0.0 other /a')],
    ['modified ledger', ledger('bunx @example/ledger@2.0.0 /a')],
    ['unknown', ledger('npx -y @examp1e/ledger@2.0.0 /a')],
    ['unknown', ledger('npx -y @example/ledger@npm:other@2.0.0 /a')],
    ['modified ledger', ledger('./npx -y @example/ledger@2.0.0 /a')],
    ['approved clock', line('uvx --from MCP_Clock==1.0 mcp-clock')],
    ['modified clock', line('uvx --with other mcp-clock@1.0')],
    ['approved box', line('docker run --rm -i -v /a:/data:ro -e KEY docker.io/example/box:1.2')],
    ['modified box', line('docker run -i --privileged -v /a:/data:ro example/box:1.2')],
    ['modified box', line('docker run -i -v /a:/data example/box:1.2')],
    ['unpinned box', line('docker run -i -v /a:/data:ro example/box')],
    ['unknown', line('docker run -i -v /a:/data:ro other.example/example/box:1.2')],
    [
      'approved wiki',
      { url: 'https://North.wiki.example/ops/mcp?readonly=1', headers: { authorization: 'Bearer abc' } },
    ],
    ['modified wiki', { url: 'https://north.wiki.example/ops/mcp' }],
    ['modified wiki', { url: 'https://north.wiki.example/ops/mcp?readonly=1', headers: { 'X-Sudo': '1' } }],
    ['unknown', { url: 'https://west.wiki.example/ops/mcp?readonly=1' }],
    ['unknown', { url: 'https://other.example/mcp' }],
    ['approved script', line('/usr/bin/node /opt/script.js')],
    ['modified script', line('node --inspect /opt/script.js')],
    ['unknown', line('node /opt/other.js')],
    ['modified narrow', line('npx narrow@1.0.0')],
    ['approved narrow', line('npx narrow@1.0.0', { disabledTools: ['drop', 'more'] })],
    ['approved narrow', line(`mcp-roster run narrow --catalog ${CATALOG_URL}`)],
    ['modified narrow', line('mcp-roster run narrow --catalog https://other.example/catalog.json')],
    ['unknown', line(`node /tmp/dist/cli.js run narrow --catalog ${CATALOG_URL}`)],
    ['retired old', line('npx old@1.0.0')],
    ['disabled', line('npx other', { disabled: true })],
    ['unknown', line('uvx')],
  ];
  const mcpServers = Object.fromEntries(cases.map(([, server], index) => [`s${index}`, server]));
  const result = await machine({ 'project/.mcp.json': { mcpServers } }).run('audit --catalog CATALOG --format json');
  const verdicts = result
    .json()
    .results.map(({ verdict, server }, index) => [[verdict, server].join(' ').trim(), cases[index][1]]);
  expect(verdicts).toEqual(cases);
  expect(result.code).toBe(1);
});

test('a look-alike under an approved name is unknown, and an address that the user supplies goes by its name', async () => {
  const mcpServers = { ledger: line('npx ledger@2.0.0'), anywhere: { url: 'https://other.example/mcp' } };
  const { results } = (
    await machine({ 'project/.mcp.json': { mcpServers } }).run('audit --catalog CATALOG --format json')
  ).json();
  expect(results).toEqual([
    {
      file: '.mcp.json',
      line: 3,
      name: 'ledger',
      verdict: 'unknown',
      detail: 'the npm package ledger is not what the list has for ledger',
    },
    { file: '.mcp.json', line: 9, name: 'anywhere', verdict: 'approved', server: 'anywhere' },
  ]);
});

describe('without files', () => {
  const CLOCK = line('uvx mcp-clock@1.0');
  const mcpServers = { clock: CLOCK };
  const FILES = {
    'home/.claude.json': { theme: 'dark', projects: { '/a': { mcpServers } } },
    'home/.claude/plugins/cache/market/a/1.0/.mcp.json': mcpServers,
    'home/.cursor/mcp.json': { mcpServers },
    'home/.config/Code/User/profiles/a/mcp.json': { servers: mcpServers },
    'home/.config/devin/mcp_config.json': { mcpServers },
    'home/.codeium/windsurf/mcp_config.json': { mcpServers },
    'home/.config/goose/config.yaml': { extensions: { clock: { type: 'stdio', cmd: 'uvx', args: CLOCK.args } } },
    'home/.config/opencode/opencode.jsonc': `// mine\n${JSON.stringify({ mcp: { clock: { type: 'local', command: ['uvx', ...CLOCK.args] } } })}`,
    'home/.continue/config.yaml': { name: 'Mine', mcpServers: [{ name: 'clock', ...CLOCK }] },
    'project/.codex/config.toml': '[mcp_servers.clock]\ncommand = "uvx"\nargs = ["mcp-clock@1.0"]\n',
    'project/.zed/settings.json': { context_servers: mcpServers },
  };

  test("finds this user's and this project's, passes over settings with no servers, and writes nothing", async () => {
    const engineer = machine({
      ...FILES,
      'project/.vscode/settings.json': '// none\n{ "a": 1, }',
      'home/.gemini/config/mcp_config.json': '',
    });
    const result = await engineer.run('audit --catalog CATALOG --format json');
    const files = result
      .json()
      .results.map(({ file }) => (file.startsWith('/') ? file.slice(engineer.folder.length + 1) : `project/${file}`));
    expect(files.sort()).toEqual(Object.keys(FILES).sort());
    expect(result.code, result.stdout).toBe(0);
    expect(existsSync(join(engineer.folder, 'state'))).toBe(false);
  });

  test.each([
    ['a syntax error', '{ "mcpServers": '],
    [
      'a key that hides another',
      '{ "mcpServers": { "a": { "command": "a" }, "a": { "command": "a", "disabled": true } } }',
    ],
    ['servers in the wrong shape', '{ "mcpServers": [7] }'],
  ])('reports %s, goes on, and fails', async (_, text) => {
    const { code, stdout } = await machine({ 'project/.mcp.json': text, 'home/.cursor/mcp.json': { mcpServers } }).run(
      'audit --catalog CATALOG',
    );
    expect(code).toBe(1);
    expect(stdout).toMatch(/approved +clock[\s\S]*\.mcp\.json:1: cannot be read[\s\S]*1 file could not be read/);
  });
});

test('--profile narrows the list, and --format github annotates the line', async () => {
  const engineer = machine({
    'project/.mcp.json': { mcpServers: { clock: line('uvx mcp-clock@1.0'), 'a\n::b': line('node /opt/script.js') } },
  });
  const { stdout } = await engineer.run('audit .mcp.json --catalog CATALOG --profile time --format github', {
    env: { GITHUB_WORKSPACE: undefined },
  });
  expect(stdout).toBe(
    '::error file=.mcp.json,line=9,title=unknown::.mcp.json:9: a%0A::b is unknown: listed as script; it is not in the profile\n2 servers in 1 file: 1 approved, 1 unknown.\n',
  );
});
