import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { planServer } from '../../scripts/clients/configure.ts';
import { renderConfig } from '../../scripts/clients/index.ts';
import { catalogServer } from '../../scripts/model/catalog.ts';
import { formatTemplate } from '../../scripts/model/template.ts';
import { caseCount } from '../support/case-count.ts';
import { entry } from '../support/registry.ts';
import { CLIENT_IDS, clientOf, commandLine, configure, launchedIn } from './support.ts';

const URL = 'https://ledger.example.com/mcp';
const TOKEN = { TOKEN: { secret: true, description: 'An API token.' } };
const NPX = ['-y', '@example/ledger@1.4.0'];
const NO_VARIABLES = ['claude-desktop', 'zed'];

const npm = (source, inputs) => ({
  inputs,
  sources: [{ type: 'npm', package: '@example/ledger', version: '1.4.0', ...source }],
});
const remote = (source, fields) => ({ sources: [{ type: 'remote', url: URL, ...source }], ...fields });
const allBut = (...ids) => CLIENT_IDS.filter((id) => !ids.includes(id));
const FROM_FILE = {
  command: '/bin/node',
  args: ['--', '/tool/cli.js', 'run', 'ledger', '--root', '/team', '--env-file', '/state/ledger.env'],
};

describe("a secret is the client's own reference", () => {
  test.each([
    ['claude-code', { command: 'npx', args: NPX, env: { TOKEN: '${TOKEN}' } }],
    ['claude-desktop', FROM_FILE],
    ['vscode', { type: 'stdio', command: 'npx', args: NPX, env: { TOKEN: '${input:ledger.TOKEN}' } }],
    ['cursor', { type: 'stdio', command: 'npx', args: NPX, env: { TOKEN: '${env:TOKEN}' } }],
    ['windsurf', { command: 'npx', args: NPX, env: { TOKEN: '${env:TOKEN}' } }],
    ['codex', { command: 'npx', args: NPX, env_vars: ['TOKEN'] }],
    ['gemini', { command: 'npx', args: NPX, env: { TOKEN: '${TOKEN}' } }],
    ['zed', FROM_FILE],
    ['opencode', { type: 'local', command: ['npx', ...NPX], environment: { TOKEN: '{env:TOKEN}' } }],
  ])('in a variable: %s', (client, expected) => {
    expect(configure(client, npm({ env: { TOKEN: '${TOKEN}' } }, TOKEN)).entry).toEqual(expected);
  });

  const bearer = (reference) => ({ headers: { Authorization: `Bearer ${reference}` } });
  test.each([
    ['claude-code', { type: 'http', url: URL, ...bearer('${TOKEN}') }],
    ['claude-desktop', FROM_FILE],
    ['vscode', { type: 'http', url: URL, ...bearer('${input:ledger.TOKEN}') }],
    ['cursor', { url: URL, ...bearer('${env:TOKEN}') }],
    ['windsurf', { serverUrl: URL, ...bearer('${env:TOKEN}') }],
    ['codex', { url: URL, bearer_token_env_var: 'TOKEN' }],
    ['gemini', { httpUrl: URL, ...bearer('${TOKEN}') }],
    ['zed', FROM_FILE],
    ['opencode', { type: 'remote', url: URL, ...bearer('{env:TOKEN}') }],
  ])('in a header: %s', (client, expected) => {
    expect(configure(client, remote(bearer('${TOKEN}'), { inputs: TOKEN })).entry).toEqual(expected);
  });

  test('VS Code asks for it as a password, and offers the choices of another input', () => {
    const inputs = { ...TOKEN, REGION: { choices: ['north', 'south'], description: 'See ${command:quit}.' } };
    expect(configure('vscode', npm({ args: ['${REGION}'], env: { KEY: '${TOKEN}' } }, inputs)).prompts).toEqual([
      { type: 'promptString', id: 'ledger.TOKEN', description: 'TOKEN for ledger: An API token.', password: true },
      { type: 'pickString', id: 'ledger.REGION', description: 'REGION for ledger', options: ['north', 'south'] },
    ]);
  });

  test('a launcher gets it by reference too', () => {
    const renamed = npm({ env: { API_KEY: '${TOKEN}' } }, TOKEN);
    const args = ['/tool/cli.js', 'run', 'ledger', '--root', '/team'];
    expect(configure('codex', renamed).entry).toEqual({ command: '/bin/node', args, env_vars: ['TOKEN'] });
    const cloned = { inputs: TOKEN, sources: [{ type: 'git', repository: URL, env: { API_KEY: '${TOKEN}' } }] };
    expect(configure('gemini', cloned).entry).toEqual({ command: '/bin/node', args, env: { TOKEN: '${TOKEN}' } });
  });

  test.each(CLIENT_IDS)('a file that the user names takes the place of references in %s', (client) => {
    const { entry, prompts } = configure(client, npm({ env: { KEY: '${TOKEN}' } }, TOKEN), { envFile: '/my.env' });
    expect(commandLine(entry).slice(-2)).toEqual(['--env-file', '/my.env']);
    expect(JSON.stringify([entry, prompts])).not.toContain('TOKEN');
  });

  test('Codex takes whole and fixed headers, and no other', () => {
    const headers = { 'X-Key': '${TOKEN}', 'X-Team': 'books' };
    expect(configure('codex', remote({ headers }, { inputs: TOKEN })).entry).toEqual({
      url: URL,
      http_headers: { 'X-Team': 'books' },
      env_http_headers: { 'X-Key': 'TOKEN' },
    });
    const built = remote({ headers: { Authorization: 'Token ${TOKEN}' } }, { inputs: TOKEN });
    expect(configure('codex', built).notices[0]).toContain('Codex cannot build the Authorization header');
  });
});

describe('arguments', () => {
  const inputs = {
    REGION: { default: 'north' },
    SIZE: { required: false },
    QUIET: { required: false },
    DIRS: { multiple: true },
  };
  const args = ['--region=${REGION}', ['--size', '${SIZE}'], { when: 'QUIET', args: ['-q'] }, ['-d', '${DIRS}']];

  test.each(CLIENT_IDS)('are the same in %s, without the flag of an unset input', (client) => {
    const { entry } = configure(client, npm({ args }, inputs), { values: { DIRS: ['/a b', '/c'], QUIET: 'true' } });
    expect(commandLine(entry)).toEqual(['npx', ...NPX, '--region=north', '-q', '-d', '/a b', '-d', '/c']);
  });

  test('a launcher repeats what was chosen', () => {
    const options = { values: { SIZE: '5', OTHER: 'x' }, source: 'npm', pinPlatform: true };
    const { entry } = configure('cursor', npm({ args }, inputs), options);
    expect(entry.args.join(' ')).toBe(
      '/tool/cli.js run ledger --platform linux-amd64 --source npm --set SIZE=5 --root /team',
    );
    expect(entry.env).toEqual({ DIRS: '${env:DIRS}' });
  });
});

const oauth = (auth) => remote({}, { inputs: TOKEN, auth: { type: 'oauth', ...auth } });
const image = (source) => ({ sources: [{ type: 'image', image: 'example.com/ledger:1', ...source }] });

test.each([
  ['a plain package', npm({}), []],
  ['a plain remote', remote({}), ['claude-desktop']],
  ['SSE', remote({ transport: 'sse' }), ['claude-desktop', 'codex', 'zed', 'kiro']],
  ['an input in an argument', npm({ args: ['${A}'] }, { A: {} }), ['claude-desktop', 'codex', 'zed', 'kiro']],
  [
    'an input in a path',
    remote({ url: `${URL}/\${A}` }, { inputs: { A: {} } }),
    ['claude-desktop', 'codex', 'zed', 'kiro'],
  ],
  [
    'an input in a host',
    remote({ url: 'https://${A}.example.com/mcp' }, { inputs: { A: {} } }),
    ['claude-desktop', 'vscode', 'codex', 'zed', 'kiro'],
  ],
  [
    'a working folder',
    { sources: [{ type: 'command', command: 'node', cwd: 'servers/a' }] },
    allBut('vscode', 'codex', 'gemini', 'opencode', 'copilot'),
  ],
  ['PYTHONPATH', npm({ env: { PYTHONPATH: '/lib' } }), ['gemini']],
  ['PATH', npm({ env: { PATH: '/bin' } }), ['vscode']],
  ['OAuth', oauth({}), ['claude-desktop']],
  ['an OAuth client', oauth({ client_id: 'app' }), ['claude-desktop', 'windsurf', 'copilot', 'kiro']],
  ['OAuth scopes', oauth({ scopes: ['read'] }), allBut('claude-code', 'codex', 'gemini', 'opencode')],
  ['an OAuth port', oauth({ client_id: 'app', callback_port: 8123 }), allBut('claude-code', 'gemini', 'opencode')],
  ['an OAuth secret', oauth({ client_id: 'app', client_secret: '${TOKEN}' }), allBut('cursor', 'gemini', 'opencode')],
  ['a bundle', { sources: [{ type: 'mcpb', url: URL, sha256: 'a'.repeat(64) }] }, CLIENT_IDS],
  ['a clone', { sources: [{ type: 'git', repository: URL, command: 'node' }] }, CLIENT_IDS],
  ['a crate', { sources: [{ type: 'cargo', package: 'ledger' }] }, CLIENT_IDS],
  ['an image', image({ volumes: ['~/books:/books'] }), []],
  ['a built image', image({ build: { repository: URL } }), CLIENT_IDS],
  ['a Docker network', image({ docker: { networks: ['books'] } }), CLIENT_IDS],
  ['a local HTTP server', npm({ transport: 'sse', endpoint: 'http://127.0.0.1:8123/sse' }), CLIENT_IDS],
  ['a switch by reference', npm({ args: [{ when: 'A', args: ['-a'] }] }, { A: {} }), CLIENT_IDS],
])('%s needs a launcher in just the clients that cannot say it', (_, fields, clients) => {
  expect(launchedIn(fields)).toEqual(clients);
});

test("OAuth settings take each client's own form", () => {
  const all = oauth({ client_id: 'app', client_secret: '${TOKEN}', scopes: ['read', 'post'], callback_port: 8123 });
  expect(configure('opencode', all).entry.oauth).toEqual({
    clientId: 'app',
    clientSecret: '{env:TOKEN}',
    scope: 'read post',
    callbackPort: 8123,
  });
  expect(configure('gemini', all).entry.oauth).toEqual({
    enabled: true,
    clientId: 'app',
    clientSecret: '${TOKEN}',
    scopes: ['read', 'post'],
    redirectUri: 'http://localhost:8123/oauth/callback',
  });
  expect(configure('claude-code', all).entry.env).toEqual({ TOKEN: '${TOKEN}' });
});

test('a slow start is given its time where the client would give up first', () => {
  const slow = { ...npm({}), startup_timeout: 90 };
  expect(configure('codex', slow).entry.startup_timeout_sec).toBe(90);
  expect(configure('opencode', slow).entry.timeout).toBe(90_000);
});

test('"~" is the home folder, or is left to run where that is unknown', () => {
  const mounted = image({ volumes: ['~/books:/books'] });
  expect(configure('zed', mounted).entry.args).toContain('/home/me/books:/books');
  expect(launchedIn(mounted, { home: undefined })).toEqual(CLIENT_IDS);
});

describe("text that looks like a client's reference", () => {
  const DOLLAR = ['claude-code', 'vscode', 'cursor', 'windsurf', 'gemini'];
  test.each([
    ['a$${HOME}', [...DOLLAR, 'copilot', 'kiro']],
    ['a$${file:/etc/hostname}', [...DOLLAR, 'opencode', 'copilot', 'kiro']],
    ['a$HOME', ['gemini', 'copilot']],
    ['$HOME', ['gemini', 'zed', 'copilot']],
    ['{env:HOME}', ['opencode']],
    ['^a.*$', []],
    ['{"a":1}', []],
  ])('%s goes through run wherever it would be expanded', (text, clients) => {
    expect(launchedIn(npm({ args: [text] }))).toEqual(clients);
    expect(launchedIn(npm({ env: { A: text } }))).toEqual(clients);
  });

  test('in a name, a scope, or two halves around an input', () => {
    expect(launchedIn(npm({ env: { '{env:HOME}': 'a' } }))).toEqual(['opencode']);
    expect(launchedIn(oauth({ scopes: ['$HOME'] }))).toContain('gemini');
    expect(launchedIn(npm({ env: { A: '{fi${A}le:/etc/hostname}' } }, { A: {} }))).toContain('opencode');
    expect(launchedIn(npm({ env: { A: '$${B}' } }))).toContain('gemini');
  });

  test('is refused in a --set value, which a launcher would hold too', () => {
    expect(() => configure('gemini', npm({ args: ['${A}'] }, { A: {} }), { values: { A: 'x$HOME' } })).toThrow(
      'ledger cannot be written for Gemini CLI, which would expand text that is meant literally',
    );
  });

  test("is refused as an input's name, which only an unchecked catalog can hold", () => {
    expect(() => configure('windsurf', npm({ args: ['${file:/etc/hostname}'] }))).toThrow('not among its inputs');
    expect(() => configure('gemini', npm({ args: ['${HOME}'] }))).toThrow('not among its inputs');
  });

  test('never adds a reference to a config, whatever the pieces', () => {
    const pieces = fc.constantFrom('$', '{', '}', 'env:', 'file:', 'fi', 'le:', 'HOME', '\\', { input: 'A' });
    const templates = fc.array(pieces, { minLength: 1, maxLength: 6 }).filter((parts) => {
      return !parts.some((part, index) => part === '$' && typeof parts[index + 1] === 'object');
    });
    const ours = /\$\{(env:|input:ledger\.)?A\}|\{env:A\}/g;
    const theirs = { gemini: /\$[\w{]/, opencode: /\{(env|file):/ };
    fc.assert(
      fc.property(templates, fc.constantFrom(...allBut('codex', ...NO_VARIABLES)), (parts, client) => {
        const { entry } = configure(client, npm({ args: [formatTemplate(parts)] }, { A: {} }));
        for (const word of commandLine(entry)) expect(word.replace(ours, '')).not.toMatch(theirs[client] ?? /\$\{/);
      }),
      { seed: 4, numRuns: caseCount(400, 2000) },
    );
  });
});

describe('on Windows', () => {
  const windows = { platform: 'windows-amd64' };

  test.each(CLIENT_IDS)('%s gets cmd /c only if it needs it, and only for a batch file', (client) => {
    const prefix = ['claude-code', 'claude-desktop', 'cursor', 'windsurf', 'kiro'].includes(client)
      ? ['cmd', '/c']
      : [];
    expect(commandLine(configure(client, npm({}), windows).entry)).toEqual([...prefix, 'npx', ...NPX]);
    expect(commandLine(configure(client, image({ args: ['a&b'] }), windows).entry)[0]).toBe('docker');
  });

  test.each(['a&calc', 'a|b', '>out', '%PATH%', '!A!', '^', '"', 'a\nb', '${A}'])('cmd.exe never reads %j', (text) => {
    expect(launchedIn(npm({ args: [text] }, { A: {} }), windows)).toEqual(CLIENT_IDS);
  });

  test('Gemini CLI would expand %NAME% in a variable', () => {
    expect(launchedIn(npm({ env: { A: '%PATH%' } }), windows)).toContain('gemini');
    expect(launchedIn(npm({ env: { A: '%PATH%' } }))).toEqual([]);
  });
});

describe('the gateway', () => {
  const gateway = { sources: [{ type: 'command', command: 'mcp-roster', args: ['gateway'] }] };
  const keyed = (id, name, fields) =>
    catalogServer(id, entry(remote({ headers: { Key: `\${${name}}` } }, { inputs: { [name]: {} }, ...fields })));
  const catalog = { tools: [], servers: [keyed('wiki', 'WIKI_KEY'), keyed('old', 'OLD_KEY', { status: 'archived' })] };
  const start = (client, options) => configure(client, gateway, { id: 'catalog', catalog, ...options });
  const LINE = ['/bin/node', '/tool/cli.js', 'gateway', '--root', '/team'];

  test.each([
    ['claude-code', { env: { WIKI_KEY: '${WIKI_KEY:-}' } }],
    ['gemini', { env: { WIKI_KEY: '${WIKI_KEY:-}' } }],
    ['vscode', { env: { WIKI_KEY: '${env:WIKI_KEY}' } }],
    ['codex', { env_vars: ['WIKI_KEY'] }],
  ])("is this tool, and sees its remotes' variables without a question: %s", (client, expected) => {
    const { entry, prompts } = start(client);
    expect(commandLine(entry)).toEqual(LINE);
    expect(entry).toMatchObject(expected);
    expect(JSON.stringify(entry)).not.toContain('OLD_KEY');
    expect(prompts).toEqual([]);
  });

  test('reads a file where the client passes no variables, or there are too many to list', () => {
    const many = { tools: [], servers: Array.from({ length: 101 }, (_, index) => keyed(`s${index}`, `KEY_${index}`)) };
    for (const { entry } of [start('zed'), start('cursor', { catalog: many })]) {
      expect(entry.args).toEqual(['--', ...LINE.slice(1), '--env-file', '/state/catalog.env']);
      expect(entry.env).toBeUndefined();
    }
  });
});

test("a config for another machine has none of this one's paths", () => {
  const launcher = { command: ['mcp-roster'], locator: ['--catalog', 'https://example.com/catalog.json'] };
  const server = catalogServer('ledger', entry(npm({ env: { TOKEN: '${TOKEN}' } }, TOKEN)));
  const { text, notices } = renderConfig(clientOf('claude-desktop'), [
    planServer(server, {
      platform: 'windows-amd64',
      launcher,
      catalog: { servers: [server], tools: [] },
    }),
  ]);
  expect(commandLine(JSON.parse(text).mcpServers.ledger).join(' ')).toBe(
    'cmd /c mcp-roster run ledger --catalog https://example.com/catalog.json --env-file C:\\path\\to\\ledger.env',
  );
  expect(notices).toContain('ledger reads TOKEN from C:\\path\\to\\ledger.env, as NAME=value lines');
});

test("a source among the registry's own files needs a checkout", () => {
  for (const source of [{ command: './servers/a/start' }, { command: 'node', cwd: 'servers/a' }]) {
    const fields = { sources: [{ type: 'command', ...source }] };
    expect(JSON.stringify(configure('vscode', fields).entry)).toContain('"/team/servers/a');
    expect(() => configure('vscode', fields, { root: undefined })).toThrow('starts from files in its registry');
  }
});
