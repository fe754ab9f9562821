import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { PROJECT, roster } from '../../support/cli.ts';
import { entry, makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';
import { installClients, runClient } from './real-clients.ts';

const SECRET = 'open-sesame';
const EVERYTHING = join(PROJECT, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');
const MEMORY = JSON.parse(readFile(PROJECT, 'node_modules/@modelcontextprotocol/server-memory/package.json'));
const IDS = ['catalog', 'direct', 'http', 'literal', 'npm.memory', 'sse'];
const LOOKALIKES = ['$OTHER', '${OTHER}', '{env:OTHER}', '{file:./other.txt}'];

// Notes what it was started with, and then is the reference server.
const RECORDER = `import { writeFileSync } from 'node:fs';
const [file, ...args] = process.argv.splice(2);
writeFileSync(file, JSON.stringify({ args, key: process.env.API_KEY }));
await import(${JSON.stringify(EVERYTHING)});
`;

beforeAll(installClients);

/** An empty home, and a project folder that Gemini CLI trusts. */
function userFolders() {
  const [project, home] = [scratch(), scratch()];
  writeTree(home, {
    '.gemini/trustedFolders.json': { [project]: 'TRUST_FOLDER' },
    '.gemini/settings.json': { privacy: { usageStatisticsEnabled: false } },
  });
  return { project, home };
}

async function writeConfig(client, args, { project, home }) {
  const env = { HOME: home, CODEX_HOME: '', ROSTER_HOME: home };
  const result = await roster(['config', '--client', client, '--write', ...args], { cwd: project, env });
  expect(result.code, result.stderr).toBe(0);
}

/** Writes the client's config for one server of each kind, over files that the user has written in already. */
async function configured(client) {
  const { project, home } = userFolders();
  // `gemini mcp list` gives a server 5 seconds, which a busy machine misses. A key of the user's own survives --write.
  const patient = Object.fromEntries(IDS.map((id) => [id, { timeout: 100_000 }]));
  writeTree(project, {
    'recorder.mjs': RECORDER,
    'other.txt': 'private',
    '.gemini/settings.json': `// mine\n${JSON.stringify({ mcpServers: patient }, null, 2)}`,
    'opencode.jsonc': `// mine\n${JSON.stringify({ share: 'disabled', mcp: patient }, null, 2)}`,
  });
  writeTree(home, { '.codex/config.toml': '# mine\n[analytics]\nenabled = false\n' });
  // npx finds the package here, and so needs no network.
  symlinkSync(join(PROJECT, 'node_modules'), join(project, 'node_modules'));

  const withKey = (source) => entry({ inputs: { API_KEY: { secret: true } }, sources: [source] });
  const recorded = (id, args) => {
    const files = [join(project, 'recorder.mjs'), join(project, `${id}.json`)];
    return withKey({ type: 'command', command: 'node', args: [...files, ...args], env: { API_KEY: '${API_KEY}' } });
  };
  const remote = (url, transport, scheme) =>
    withKey({ type: 'remote', url, transport, headers: { Authorization: `${scheme} \${API_KEY}` } });
  const root = makeRegistry({
    catalog: entry({ sources: [{ type: 'command', command: 'mcp-roster', args: ['gateway'] }] }),
    direct: recorded('direct', ['a b', 'é"\\']),
    literal: recorded(
      'literal',
      LOOKALIKES.map((text) => text.replace('${', () => '$${')),
    ),
    'npm.memory': entry({ sources: [{ type: 'npm', package: MEMORY.name, version: MEMORY.version }] }),
    http: remote('http://127.0.0.1:4001/mcp', 'streamable-http', 'Bearer'),
    sse: remote('http://127.0.0.1:4002/sse', 'sse', 'Token'),
  });
  await writeConfig(client, ['--root', root], { project, home });
  return { project, home, env: { API_KEY: SECRET, OTHER: 'private' } };
}

describe.each([
  ['gemini', ['mcp', 'list'], /^✓ ([\w.-]+):.* - Connected$/gm],
  ['opencode', ['mcp', 'list', '--pure'], /✓ ([\w.-]+) connected$/gm],
])('%s', (client, list, connectedLine) => {
  const connected = ({ output }) => Array.from(output.matchAll(connectedLine), ([, id]) => id).sort();

  test('reaches the reference servers, with the secret by reference and literal text intact', async () => {
    const place = await configured(client);
    const result = await runClient(client, list, place);
    expect(connected(result), result.output).toEqual(IDS);
    expect(JSON.parse(readFile(place.project, 'direct.json'))).toEqual({ args: ['a b', 'é"\\'], key: SECRET });
    expect(JSON.parse(readFile(place.project, 'literal.json'))).toEqual({ args: LOOKALIKES, key: SECRET });
  });

  test('does not reach the remotes with another secret', async () => {
    const result = await runClient(client, list, { ...(await configured(client)), env: { API_KEY: 'wrong' } });
    expect(connected(result), result.output).toEqual(['catalog', 'direct', 'literal', 'npm.memory']);
  });
});

test('codex reads each server as it was meant', async () => {
  const { stdout } = await runClient('codex', ['mcp', 'list', '--json'], await configured('codex'));
  const servers = Object.fromEntries(JSON.parse(stdout).map(({ name, transport }) => [name, transport]));
  expect(servers).toMatchObject({
    catalog: { command: process.execPath, args: expect.arrayContaining(['gateway']), env_vars: ['API_KEY'] },
    direct: { type: 'stdio', command: 'node', env_vars: ['API_KEY'] },
    'npm.memory': { command: 'npx', args: ['-y', `${MEMORY.name}@${MEMORY.version}`] },
    http: { type: 'streamable_http', url: 'http://127.0.0.1:4001/mcp', bearer_token_env_var: 'API_KEY' },
    sse: { command: process.execPath, args: expect.arrayContaining(['run', 'sse']), env_vars: ['API_KEY'] },
  });
  expect(servers.literal.args.slice(2)).toEqual(LOOKALIKES);
});

// These two commands only read the file: neither starts nor contacts a server.
test.each([
  ['codex', ['mcp', 'list', '--json'], (servers) => servers.map(({ name }) => name)],
  ['opencode', ['debug', 'config', '--pure'], (config) => Object.keys(config.mcp)],
])('%s accepts OAuth settings, a working folder and a timeout', async (client, args, idsOf) => {
  const auth = { type: 'oauth', client_id: 'app', scopes: ['read'] };
  const root = makeRegistry({
    oauth: entry({ auth, sources: [{ type: 'remote', url: 'http://127.0.0.1:4001/mcp' }] }),
    slow: entry({ startup_timeout: 90, sources: [{ type: 'command', command: 'node', cwd: '~' }] }),
  });
  const place = userFolders();
  await writeConfig(client, ['--root', root], place);
  const { stdout } = await runClient(client, args, place);
  expect(idsOf(JSON.parse(stdout)).sort()).toEqual(['oauth', 'slow']);
  expect(stdout).toMatch(/"(startup_timeout_sec|timeout)": 90/);
});
