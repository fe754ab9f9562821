// What real clients make of these files is in test/suites/clients.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { loadRegistryCatalog } from '../../../scripts/index.ts';
import { roster } from '../../support/cli.ts';
import { entry, makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';

const CATALOG_URL = 'https://mcp.example.com/catalog.json';
const npm = (version, more = {}, fields = {}) =>
  entry({ sources: [{ type: 'npm', package: 'ledger', version, ...more }], ...fields });
const remote = (url, fields) => entry({ sources: [{ type: 'remote', url }], ...fields });
const registry = (servers) =>
  makeRegistry(servers, { 'registry/config.yaml': { name: 'Acme Tools', catalog_url: CATALOG_URL } });
const exported = (to, servers, ...flags) => roster(['export', '--to', to, '--root', registry(servers), ...flags]);
const launcher = (id) => ['mcp-roster', 'run', id, '--catalog', CATALOG_URL];
const BLOCKING = { tool_access: { deny: ['delete_*'] } };

function published(servers) {
  return join(writeTree(scratch(), { 'old.json': loadRegistryCatalog({ root: registry(servers) }) }), 'old.json');
}

describe('Claude Code and Copilot', () => {
  test('get exact commands for each system, never a name, and only the keys that each can load', async () => {
    const servers = { ledger: npm('1.0.0'), wiki: remote('https://wiki.example/mcp', BLOCKING) };
    const npx = ['npx', '-y', 'ledger@1.0.0'];
    const items = (...commands) => commands.map((serverCommand) => ({ serverCommand }));
    expect((await exported('claude-code-policy', servers)).json()).toEqual({
      allowManagedMcpServersOnly: true,
      allowedMcpServers: items(npx, ['cmd', '/c', ...npx], launcher('wiki'), ['cmd', '/c', ...launcher('wiki')]),
      permissions: { deny: ['mcp__wiki__delete_*'] },
    });
    expect((await exported('copilot-policy', servers)).json()).toEqual({
      allowedMcpServers: items(npx, launcher('wiki')),
    });
  });

  test.each([
    ['https://wiki.example', { serverUrl: 'https://wiki.example/' }],
    ['https://wiki.example?a=b', { serverUrl: 'https://wiki.example/?a=b' }],
    ['https://wiki.example/*', { serverCommand: launcher('wiki') }],
    ['https://${AT}/mcp', { serverCommand: launcher('wiki') }],
    ['https://wiki.example/$${AT}', { serverCommand: launcher('wiki') }],
  ])('%s widens no pattern', async (url, item) => {
    const result = await exported('copilot-policy', {
      wiki: remote(url, url.includes('/${') ? { inputs: { AT: {} } } : {}),
    });
    expect(result.json().allowedMcpServers).toEqual([item]);
  });

  test('a notice names what cannot be pinned down', async () => {
    const servers = {
      files: npm('1.0.0', { args: ['${FOLDER}'] }, { inputs: { FOLDER: {} } }),
      loose: npm(undefined),
      narrow: npm('1.0.0', {}, { tool_access: { allow: ['read'] } }),
      old: npm('1.0.0', {}, { status: 'archived', replaced_by: 'files' }),
    };
    const { stderr } = await exported('copilot-policy', servers);
    for (const text of [
      'files: the user chooses the value of FOLDER',
      'loose: ledger is not pinned',
      "narrow: its tool filter is in the user's own file",
      'left out old, because it is archived, so it is not started; use files instead',
      'does not compare variables',
    ]) {
      expect(stderr).toContain(text);
    }
    const fixed = await exported('copilot-policy', servers, 'files', '--set', 'FOLDER=/srv');
    expect(fixed.json().allowedMcpServers).toEqual([{ serverCommand: ['npx', '-y', 'ledger@1.0.0', '/srv'] }]);
  });

  test("a launcher is left out when the catalog's address is not known", async () => {
    const root = makeRegistry({ ledger: npm('1.0.0'), wiki: npm('1.0.0', {}, BLOCKING) });
    const { stderr } = await roster(['export', '--to', 'copilot-policy', '--root', root]);
    expect(stderr).toMatch(/left out wiki, because it needs a launcher.*"catalog_url"/);
  });

  test('--also admits the selected servers of an earlier release, and warns of one that is retired', async () => {
    const old = published({ gone: remote('https://gone.example/mcp'), ledger: npm('1.0.0') });
    const all = await exported('copilot-policy', { ledger: npm('2.0.0') }, '--also', old);
    expect(JSON.stringify(all.json())).toMatch(/ledger@2\.0\.0.*ledger@1\.0\.0.*gone\.example/);
    expect(all.stderr).toContain('gone: it has been retired, and only --also admits it');
    expect((await exported('copilot-policy', { ledger: npm('2.0.0') }, 'ledger', '--also', old)).stdout).not.toContain(
      'gone',
    );
  });
});

describe('Codex', () => {
  const identityOf = ({ stdout }) => parseToml(stdout).mcp_servers.ledger.identity;

  test('gets a matcher for every argument, in which no text of an entry is a pattern', async () => {
    const old = published({ ledger: npm('1.0.0', { args: ['.*|(a)'] }) });
    const result = await exported('codex-policy', { ledger: npm('2.0.0', { args: ['[a-z]+'] }) }, '--also', old);
    const { executable, args } = identityOf(result).command;
    expect([executable, { ...args[0] }]).toEqual(['npx', { match: 'exact', value: '-y' }]);
    const admits = (index, texts) => texts.filter((text) => new RegExp(args[index].expression).test(text));
    expect(admits(1, ['ledger@1.0.0', 'ledger@2.0.0', 'ledger@1x0.0', 'ledger@2.0.0-a'])).toEqual([
      'ledger@1.0.0',
      'ledger@2.0.0',
    ]);
    expect(admits(2, ['.*|(a)', '[a-z]+', 'a'])).toEqual(['.*|(a)', '[a-z]+']);
    expect(result.stderr).toContain('any mix of them is admitted');
  });

  test('keeps the present command, and says so, when an earlier one has another shape', async () => {
    const result = await exported(
      'codex-policy',
      { ledger: npm('2.0.0') },
      '--also',
      published({ ledger: npm('1.0.0', { args: ['-v'] }) }),
    );
    expect(identityOf(result).command.args.map(({ value }) => value)).toEqual(['-y', 'ledger@2.0.0']);
    expect(result.stderr).toContain('is not admitted');
  });
});

test('Gemini CLI gets each server defined, and in a folder the rule that makes it ask', async () => {
  const [out, servers] = [scratch(), { ledger: npm('1.0.0', {}, { tool_access: { deny: ['purge'] } }) }];
  await exported('gemini-policy', servers, '--out', out);
  expect(JSON.parse(readFile(out, 'settings.json'))).toEqual({
    mcp: { allowed: ['ledger'] },
    mcpServers: { ledger: { command: 'npx', args: ['-y', 'ledger@1.0.0'], excludeTools: ['purge'] } },
  });
  expect(parseToml(readFile(out, 'policies/mcp-roster.toml')).rule[0].decision).toBe('ask_user');
  expect((await exported('gemini-policy', servers)).stderr).toContain('also approve every call');
});

describe('a marketplace', () => {
  const json = (...path) => JSON.parse(readFile(...path));

  test('passes a secret to Claude Code by reference, and to the others through a launcher', async () => {
    const out = scratch();
    const keyed = npm('1.0.0', { env: { KEY: '${KEY}' } }, { inputs: { KEY: { secret: true } } });
    await exported('plugins', { 'my_ledger.v2': keyed }, '--out', out);
    expect(json(out, '.claude-plugin/marketplace.json')).toMatchObject({
      name: 'acme-tools',
      plugins: [{ source: './plugins/my-ledger-v2' }],
    });
    const serverIn = (file) => json(out, 'plugins/my-ledger-v2', file).mcpServers['my_ledger.v2'];
    expect(serverIn('.mcp.json').env).toEqual({ KEY: '${KEY}' });
    expect(serverIn('mcp.json')).toEqual({
      type: 'stdio',
      command: 'mcp-roster',
      args: launcher('my_ledger.v2').slice(1),
    });
  });

  test("gives a moved pin a new version, and drops a retired server's files", async () => {
    const out = scratch();
    const version = () => json(out, 'plugins/ledger/plugin.json').version;
    await exported('plugins', { ledger: npm('1.0.0'), wiki: npm('1.0.0') }, '--out', out);
    const first = version();
    await exported('plugins', { ledger: npm('1.0.1') }, '--out', out);
    expect(version()).not.toBe(first);
    expect(existsSync(join(out, 'plugins/wiki/.mcp.json'))).toBe(false);
  });

  test('never lets one server take the name of another', async () => {
    const { stderr } = await exported('plugins', { 'a-b': npm('1.0.0'), 'a.b': npm('2.0.0') }, '--out', scratch());
    expect(stderr).toContain('left out a.b, because another plugin is called a-b');
  });
});

test.each(['mcp-servers', 'remote-catalog', 'server-json', 'kiro-registry'])(
  '%s leaves out a server that it would start unfiltered',
  async (to) => {
    const { stdout, stderr } = await exported(to, {
      open: remote('https://open.example/mcp'),
      wiki: remote('https://wiki.example/mcp', BLOCKING),
    });
    expect(stdout).toContain('open.example');
    expect(stdout).not.toContain('wiki.example');
    expect(stderr).toContain('left out wiki, because it has blocked tools');
  },
);

test("Kiro's file has one pinned way to start each server, with positional arguments only", async () => {
  const inputs = { KEY: { secret: true }, SIZE: { default: '5' } };
  const servers = {
    db: npm(
      '1.2.0',
      { args: [['--size', '${SIZE}']], env: { KEY: '${KEY}' } },
      { inputs, version: '9', description: 'word '.repeat(40) },
    ),
    image: entry({
      sources: [{ type: 'image', image: 'images.example:5000/a:1.0', volumes: ['data:/data'], args: ['stdio'] }],
    }),
    loose: npm(undefined),
  };
  const result = await exported('kiro-registry', servers);
  const positional = (...values) => values.map((value) => ({ type: 'positional', value }));
  const [db, image] = result.json().servers.map(({ server }) => server);
  expect(db).toMatchObject({ name: 'db-mcp', version: '1.2.0', description: expect.stringMatching(/^.{90,99}…$/) });
  expect(db.packages).toEqual([
    {
      registryType: 'npm',
      identifier: 'ledger',
      transport: { type: 'stdio' },
      packageArguments: positional('--size', '5'),
      environmentVariables: [{ name: 'KEY', value: '${KEY}' }],
    },
  ]);
  expect(image).toMatchObject({
    version: '1.0',
    packages: [
      {
        identifier: 'images.example:5000/a',
        runtimeArguments: positional('-v', 'data:/data'),
        packageArguments: positional('stdio'),
      },
    ],
  });
  expect(result.stderr).toContain('left out loose, because Kiro needs an exact version');
});

test('a flag of another format is refused', async () => {
  const result = await exported('mcp-servers', { ledger: npm('1.0.0') }, '--also', 'old.json');
  expect(result).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--also goes with --to claude-code-policy'),
  });
});
