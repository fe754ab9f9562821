import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { stringify as toml } from 'smol-toml';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadRegistryCatalog } from '../../../scripts/index.ts';
import { inputSchemaFaults } from '../../../scripts/model/tool-limits.ts';
import { roster } from '../../support/cli.ts';
import { scripted } from '../../support/probe.ts';
import { entry, makeRegistry, readFile, writeTree } from '../../support/registry.ts';
import { makeMachine, ORIGIN } from './machine.ts';
import { installClients } from './real-clients.ts';

/** Each client's folder in /etc, and the user's own file. */
const PLACES = {
  'claude-code': ['claude-code', 'project/.mcp.json'],
  copilot: ['github-copilot', 'home/.copilot/mcp-config.json'],
  codex: ['codex', 'home/.codex/config.toml'],
  gemini: ['gemini-cli', 'project/.gemini/settings.json'],
};
const npm = (name, version = '2.0.0', fields = {}) =>
  entry({ sources: [{ type: 'npm', package: name, version }], ...fields });
const npx = (...args) => ({ command: 'npx', args: ['-y', ...args] });

beforeAll(installClients);

async function succeed(args, options) {
  const result = await roster(args, options);
  expect(result.code, result.stderr).toBe(0);
}

/** A machine whose catalog has these servers. */
function company(client, servers) {
  const machine = makeMachine();
  const root = makeRegistry(servers, {
    'registry/config.yaml': { name: 'Acme', catalog_url: `${ORIGIN}/catalog.json` },
  });
  writeTree(machine.folder, { 'catalog.json': loadRegistryCatalog({ root }) });
  const [managed, own] = PLACES[client];
  return {
    ...machine,
    root,
    manage: (...flags) =>
      succeed(['export', '--to', `${client}-policy`, '--out', `${machine.etc}/${managed}/`, '--root', root, ...flags]),
    configure: () =>
      succeed(['config', '--client', client, '--portable', '--root', root, '--write', join(machine.folder, own)]),
    writeByHand(entries) {
      writeTree(machine.folder, {
        [own]: client === 'codex' ? toml({ mcp_servers: entries }) : { mcpServers: entries },
      });
    },
  };
}

/** The memory server's tools that the model was offered, whatever the client put before their names. */
function offeredTools({ requests }) {
  const names = requests.flatMap(
    ({ body }) => body.match(/(?<="name":"[\w-]*)(read_graph|search_nodes|delete_entities)(?=")/g) ?? [],
  );
  return [...new Set(names)].sort();
}

describe.each(Object.keys(PLACES))('%s under our managed settings', (client) => {
  const LISTED = Object.fromEntries(['listed', 'swapped', 'bumped', 'extended'].map((id) => [id, npm(id)]));

  test('starts a listed server, and not another package, another version, an added argument or another server', async () => {
    const machine = company(client, LISTED);
    machine.writeByHand({
      listed: npx('listed@2.0.0'),
      swapped: npx('other@2.0.0'),
      bumped: npx('bumped@2.0.1'),
      extended: npx('extended@2.0.0', '--more'),
      unlisted: npx('unlisted@2.0.0'),
    });
    expect((await machine.prompt(client)).starts).toHaveLength(5);
    await machine.manage();
    // Gemini CLI starts the managed definition in place of the user's.
    const expected = client === 'gemini' ? Object.keys(LISTED).sort() : ['listed'];
    expect((await machine.prompt(client)).starts).toEqual(expected.map((id) => `-y ${id}@2.0.0`));
  });

  test('with --also, starts from a file with the old pin and from one with the new', async () => {
    const machine = company(client, { early: npm('early'), late: npm('late'), older: npm('older') });
    const previous = Object.fromEntries(['early', 'late', 'older', 'retired'].map((id) => [id, npm(id, '1.0.0')]));
    writeTree(machine.folder, { 'old.json': loadRegistryCatalog({ root: makeRegistry(previous) }) });
    await machine.manage('--also', join(machine.folder, 'old.json'));
    machine.writeByHand({
      early: npx('early@2.0.0'),
      late: npx('late@1.0.0'),
      older: npx('older@0.9.0'),
      retired: npx('retired@1.0.0'),
    });
    const pins = client === 'gemini' ? ['early@2.0.0', 'late@2.0.0', 'older@2.0.0'] : ['early@2.0.0', 'late@1.0.0'];
    expect((await machine.prompt(client)).starts).toEqual([...pins, 'retired@1.0.0'].map((pin) => `-y ${pin}`));
  });

  test.each([
    ['a pattern', { deny: ['delete_*'] }],
    ['a list to allow', { allow: ['read_graph', 'search_nodes'] }],
    ['a list to deny', { deny: ['delete_entities'] }],
  ])('sends the model the allowed tools and not the blocked one, for %s', async (_, tool_access) => {
    const machine = company(client, { memory: npm('memory', '2.0.0', { tool_access }) });
    await machine.manage();
    await machine.configure();
    const result = await machine.prompt(client);
    expect(offeredTools(result), result.output).toEqual(['read_graph', 'search_nodes']);
  });
});

test.each(['claude-code', 'copilot', 'codex'])(
  '%s reaches a listed address, and no other path on its host',
  async (client) => {
    const at = (path) => entry({ sources: [{ type: 'remote', url: ORIGIN + path }] });
    const machine = company(client, { bare: at(''), other: at('/listed') });
    await machine.manage();
    const http = (path) => ({ url: ORIGIN + path, ...(client !== 'codex' && { type: 'http' }) });
    machine.writeByHand({ bare: http(''), other: http('/unlisted') });
    const paths = (await machine.prompt(client)).requests.map(({ url }) => url);
    expect(paths).toContain('/');
    expect(paths).not.toContain('/unlisted');
  },
);

test('Claude Code loads a server whose id it reserves, and sends a variable that it would blank', async () => {
  const headers = { 'X-Key': '${NPM_TOKEN}' };
  const keyed = entry({
    inputs: { NPM_TOKEN: { secret: true } },
    sources: [{ type: 'remote', url: `${ORIGIN}/mcp`, headers }],
  });
  const machine = company('claude-code', { keyed, workspace: npm('workspace') });
  await machine.configure();
  const { starts, requests } = await machine.prompt('claude-code', { NPM_TOKEN: 'open-sesame' });
  expect(starts).toEqual(['-y workspace@2.0.0']);
  expect(requests.find(({ url }) => url === '/mcp').headers['x-key']).toBe('open-sesame');
});

test.each([
  ['claude-code', 'install'],
  ['copilot', 'install'],
  ['codex', 'add'],
])('our marketplace installs a server in %s', async (client, install) => {
  const machine = company(client, {
    memory: npm('memory', '2.0.0', { tool_access: { deny: ['delete_*'] } }),
    other: npm('other'),
  });
  const market = join(machine.folder, 'market');
  mkdirSync(market);
  await succeed(['export', '--to', 'plugins', '--out', market, '--root', machine.root]);
  const steps = [
    ['marketplace', 'add', market],
    [install, 'memory@acme'],
    ...(client === 'claude-code' ? [['validate', market]] : []),
  ];
  for (const step of steps) {
    const { code, output } = await machine.run(client, ['plugin', ...step]);
    expect(code, output).toBe(0);
  }
  const result = await machine.prompt(client);
  expect(result.starts, result.output).toEqual(['-y memory@2.0.0']);
  expect(offeredTools(result)).toEqual(['read_graph', 'search_nodes']);
  expect(readFile(market, 'plugins/other/mcp.json')).toContain('other@2.0.0');
});

test('Codex does remove the descriptions of a schema that is large enough for our warning', async () => {
  const sized = (name, count) => {
    const properties = Array.from({ length: count }, (_, index) => [
      `p${index}`,
      { type: 'string', description: `Of ${name}.` },
    ]);
    return { name, inputSchema: { type: 'object', properties: Object.fromEntries(properties) } };
  };
  const tools = [sized('small', 10), sized('large', 290)];
  expect(tools.map(({ inputSchema }) => inputSchemaFaults(inputSchema).length)).toEqual([0, 1]);
  const machine = company('codex', { sized: entry({ sources: [scripted({ tools })] }) });
  await machine.configure();
  const sent = (await machine.prompt('codex')).requests.map(({ body }) => body).join();
  expect(['Of small.', '"p289"', 'Of large.'].map((text) => sent.includes(text))).toEqual([true, true, false]);
});
