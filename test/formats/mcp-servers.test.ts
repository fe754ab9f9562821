import { beforeEach, describe, expect, test, vi } from 'vitest';
import { plain } from '../../scripts/core/paint.ts';
import { toDiagnostics } from '../../scripts/documents/diagnostic.ts';
import { parseDocument } from '../../scripts/documents/document.ts';
import { prettyDiagnostics } from '../../scripts/documents/reporters/pretty.ts';
import { checkMcpServersInput } from '../../scripts/formats/mcp-servers/input.ts';
import { findingsOf, imported, TOKEN } from './support.ts';

const check = (entry, options) =>
  findingsOf('servers.json', { mcpServers: { a: entry } }, options).filter((one) => !one.includes('unpinned'));
const REPOSITORY = { github_repo: 'example/ledger', branch: 'v1', command: 'uv', args: ['run', 'main.py'] };

beforeEach(() => {
  vi.stubEnv('GITHUB_TOKEN', '');
  vi.stubEnv('FMCP_GITHUB_TOKEN', 'set');
  return () => vi.unstubAllEnvs();
});

describe('validate', () => {
  test.each([
    ['a package string', '@example/ledger'],
    ['a command', { command: 'npx', args: ['-y', '@example/ledger', '/tmp/a'], env: {} }],
    ['a command with no arguments', { command: 'ledger' }],
    ['a placeholder for a key', { command: 'ledger', env: { MAPS_API_KEY: 'your-key-here' } }],
    ['a repository with a command', { ...REPOSITORY, github_token: 'your-token-here' }],
    ['a remote', { type: 'http', url: 'https://example.com/mcp', headers: { Authorization: 'Bearer ${KEY}' } }],
  ])('%s passes', (_, entry) => {
    expect(check(entry)).toEqual([]);
  });

  test.each([
    ['an invalid package string', 'not a package', 'error invalid-value /mcpServers/a'],
    ['a number for an entry', 7, 'error wrong-type /mcpServers/a'],
    ['no command', { args: [] }, 'error missing-field /mcpServers/a'],
    ['a misspelt command', { comand: 'ledger' }, 'error unknown-key /mcpServers/a/comand'],
    ['arguments as text', { command: 'ledger', args: '-v' }, 'error wrong-type /mcpServers/a/args'],
    ['an environment as a list', { command: 'ledger', env: ['A=1'] }, 'error wrong-type /mcpServers/a/env'],
    ['a whole command line as the command', { command: 'npx -y ledger' }, 'error invalid-source /mcpServers/a/command'],
    [
      'a repository and a command without arguments',
      { github_repo: 'example/ledger', command: 'node' },
      'error mixed-forms /mcpServers/a/command',
    ],
    [
      'a command and an address',
      { command: 'node', url: 'https://example.com' },
      'error mixed-forms /mcpServers/a/command',
    ],
    [
      'a repository with no owner',
      { ...REPOSITORY, github_repo: 'ledger', command: undefined },
      'error invalid-value /mcpServers/a/github_repo',
    ],
    ['a port', { command: 'ledger', port: 8000 }, 'error runtime-field /mcpServers/a/port'],
    ['an install path', { command: 'ledger', install_path: '/opt' }, 'error runtime-field /mcpServers/a/install_path'],
    [
      'a repository with no command',
      { github_repo: 'example/ledger' },
      'warning readme-fallback /mcpServers/a/github_repo',
    ],
    ['a real token', { command: 'ledger', env: { A: TOKEN } }, 'error leaked-token /mcpServers/a/env/A'],
    [
      'a credential in an argument',
      { command: 'ledger', args: ['--api-key', 'tr0ub4dor'] },
      'warning literal-secret /mcpServers/a/args/1',
    ],
  ])('%s', (_, entry, expected) => {
    expect(check(entry)).toEqual([expected]);
  });

  test('mcpServers must be there, and be a map', () => {
    expect(findingsOf('a.json', {}, { from: 'mcp-servers' })).toEqual(['error missing-field ']);
    expect(findingsOf('a.json', { mcpServers: [] })).toEqual(['error wrong-type /mcpServers']);
    expect(findingsOf('a.json', { mcp_servers: {} })).toEqual(['error unknown-key /mcp_servers']);
    expect(findingsOf('a.json', '{ "mcpServers": { "a": "b", } }')).toEqual([expect.stringMatching(/^error syntax/)]);
  });

  test('a missing GitHub token is a warning', () => {
    vi.stubEnv('FMCP_GITHUB_TOKEN', '');
    expect(check(REPOSITORY)).toEqual(['warning github-token /mcpServers/a/github_repo']);
    expect(findingsOf('a.json', { github_token: 'your-token-here', mcpServers: { a: REPOSITORY } })).toEqual([]);
  });

  test('resolved metadata needs its runtime fields, and a port for each server', () => {
    const resolved = { command: 'ledger', args: [], port: 8100, install_path: '/opt/a' };
    expect(check(resolved, { from: 'metadata' })).toEqual([]);
    expect(check({ command: 'ledger', args: [] }, { from: 'metadata' })).toEqual(
      Array(2).fill('error missing-field /mcpServers/a'),
    );
    expect(check('ledger@1.0.0', { from: 'metadata' })).toEqual(['error mixed-forms /mcpServers/a']);
    expect(findingsOf('a.json', { mcpServers: { a: resolved, b: resolved } }, { from: 'metadata' })).toEqual([
      'error runtime-field /mcpServers/b/port',
    ]);
  });
});

describe("clients' files", () => {
  const local = (key) => ({ command: 'npx', args: ['-y', 'ledger@1.0.0'], env: { LEDGER_KEY: key } });
  const headers = (key) => ({ Authorization: `Bearer ${key}` });
  const url = 'https://example.com/mcp';
  const commented = (value) => `// mine\n${JSON.stringify(value, null, 2).replace(/\n}$/, ',\n}')}`;
  const prompts = ['a', 'b'].map((id) => ({ type: 'promptString', id: `${id}.LEDGER_KEY`, password: true }));

  test.each([
    [
      '.mcp.json',
      { mcpServers: { a: local('${LEDGER_KEY}'), b: { type: 'http', url, headers: headers('${LEDGER_KEY}') } } },
    ],
    [
      '.cursor/mcp.json',
      {
        mcpServers: {
          a: { type: 'stdio', ...local('${env:LEDGER_KEY}') },
          b: { url, headers: headers('${env:LEDGER_KEY}') },
        },
      },
    ],
    [
      'mcp_config.json',
      { mcpServers: { a: local('${env:LEDGER_KEY}'), b: { serverUrl: url, headers: headers('${env:LEDGER_KEY}') } } },
    ],
    [
      '.vscode/mcp.json',
      commented({
        inputs: prompts,
        servers: {
          a: local('${input:a.LEDGER_KEY}'),
          b: { type: 'http', url, headers: headers('${input:b.LEDGER_KEY}') },
        },
      }),
    ],
    [
      '.gemini/settings.json',
      commented({
        theme: 'dark',
        mcp: { allowed: [] },
        mcpServers: { a: local('$LEDGER_KEY'), b: { httpUrl: url, headers: headers('$LEDGER_KEY') } },
      }),
    ],
    [
      'zed/settings.json',
      commented({
        vim_mode: true,
        context_servers: { a: local('${LEDGER_KEY}'), b: { url, headers: headers('${LEDGER_KEY}') } },
      }),
    ],
    [
      'opencode.jsonc',
      commented({
        mcp: {
          a: { type: 'local', command: ['npx', '-y', 'ledger@1.0.0'], environment: { LEDGER_KEY: '{env:LEDGER_KEY}' } },
          b: { type: 'remote', url, headers: headers('{env:LEDGER_KEY}') },
        },
      }),
    ],
  ])('%s passes, and gives the same entries as the others', async (name, content) => {
    expect(findingsOf(name, content)).toEqual([]);
    const { entry } = await imported(name, content);
    expect(entry('a').sources).toEqual([
      { type: 'npm', package: 'ledger', version: '1.0.0', env: { LEDGER_KEY: '${LEDGER_KEY}' } },
    ]);
    expect(entry('b').sources).toEqual([{ type: 'remote', url, headers: headers('${LEDGER_KEY}') }]);
    for (const id of ['a', 'b']) expect(entry(id).inputs).toEqual({ LEDGER_KEY: { secret: true } });
  });

  test("a prompt that VS Code's inputs lack is an error", () => {
    const file = { servers: { a: { command: 'ledger', args: ['${input:dir}'] } } };
    expect(findingsOf('mcp.json', file)).toEqual(['error unknown-placeholder /servers/a/args/0']);
  });

  test("a default, a client's own variable and its settings are each accounted for", async () => {
    const a = { command: 'ledger', args: ['${MODE:-fast}', '${config:a.b}', '$5'], autoApprove: ['read'] };
    const { entry, said } = await imported('.mcp.json', { mcpServers: { 'My Ledger': a } });
    expect(entry('my-ledger').inputs).toEqual({ MODE: { default: 'fast', from_env: true }, MY_LEDGER_A_B: {} });
    expect(entry().sources[0].args).toEqual(['${MODE}', '${MY_LEDGER_A_B}', '$5']);
    expect(said('dropped')).toEqual(['"autoApprove" is dropped']);
  });
});

test('a package string and a repository become npm and git sources', async () => {
  const { entry } = await imported('a.json', { mcpServers: { a: '@example/ledger@1.4.0', b: REPOSITORY } });
  expect(entry('a').sources).toEqual([{ type: 'npm', package: '@example/ledger', version: '1.4.0' }]);
  expect(entry('b').sources).toEqual([
    {
      type: 'git',
      repository: 'https://github.com/example/ledger',
      ref: 'v1',
      command: 'uv',
      args: ['run', 'main.py'],
    },
  ]);
});

describe('the input of resolve', () => {
  const checked = (value) => checkMcpServersInput(parseDocument('a.json', JSON.stringify(value)).document);

  test('a real token is accepted, and entries come in their forms', () => {
    const { input, findings } = checked({
      github_token: TOKEN,
      mcpServers: { a: 'ledger@2', b: { command: 'ledger' }, c: REPOSITORY },
    });
    expect(findings).toEqual([]);
    expect(input).toMatchObject({
      githubToken: TOKEN,
      entries: [
        { name: 'a', form: 'package', package: 'ledger', version: '2' },
        { name: 'b', form: 'command', command: 'ledger', args: [], env: {} },
        { name: 'c', form: 'github', repository: 'https://github.com/example/ledger', branch: 'v1', command: 'uv' },
      ],
    });
  });

  test('a report on the same line does not show a value', () => {
    const { input, findings } = checked({
      mcpServers: { a: { command: 'ledger', env: { DSN: 'tr0ub4dor' }, port: 1 } },
    });
    const report = prettyDiagnostics(toDiagnostics(findings), plain);
    expect(input).toBeUndefined();
    expect(report).toContain('"DSN":"*********"');
  });
});

test("Zed's nested command may have a null env", async () => {
  const command = { path: 'ledger', args: ['--stdio'], env: null };
  const { entry } = await imported('settings.json', { context_servers: { a: { command } } });
  expect(entry().sources).toEqual([{ type: 'command', command: 'ledger', args: ['--stdio'] }]);
});
