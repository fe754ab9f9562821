import { execFile } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { claudeDesktop } from '../../../scripts/clients/claude-desktop.ts';
import { CLI, rosterProcess } from '../../support/cli.ts';
import { laptop } from '../../support/laptop.ts';
import { entry, scratch, writeTree } from '../../support/registry.ts';
import { httpServer } from '../../support/upstream.ts';

const npm = (name, version = '1.0.0', fields = {}) =>
  entry({ sources: [{ type: 'npm', package: name, version }], ...fields });
const npx = (spec, more) => ({ command: 'npx', args: ['-y', spec], ...more });
const [GEMINI, CODEX] = ['project/.gemini/settings.json', 'home/.codex/config.toml'];

async function synced(servers, files, flags = '--client gemini') {
  const engineer = laptop(files);
  engineer.publish(servers, {
    profiles: { first: { servers: [Object.keys(servers)[0]] }, last: { servers: [Object.keys(servers).at(-1)] } },
  });
  const first = await engineer.run(`sync --catalog CATALOG ${flags}`);
  expect(first.code, first.stderr).toBe(0);
  const edit = (change) => {
    const settings = engineer.json(GEMINI);
    change(settings.mcpServers, settings);
    engineer.write({ [GEMINI]: settings });
  };
  return { ...engineer, first, edit, servers: () => engineer.json(GEMINI).mcpServers };
}

test('adds, moves pins and removes what was retired, on the bare word, and leaves all else as it was', async () => {
  const mine =
    '// mine\n{\n  "theme": "dark",\n  "mcpServers": {\n    // also mine\n    "own": { "command": "own" }\n  }\n}\n';
  const engineer = await synced({ a: npm('a'), b: npm('b'), c: npm('c') }, { [GEMINI]: mine });
  engineer.publish({
    a: npm('a', '2.0.0'),
    b: npm('b', '1.0.0', { status: 'archived', replaced_by: 'd' }),
    d: npm('d'),
  });

  const before = engineer.text(GEMINI);
  const changes =
    '.gemini/settings.json\n  Update args of a\n  Add d\n  Remove b, which is archived; use d instead\n  Remove c, which is no longer listed for you\n';
  expect(await engineer.run('sync --check')).toMatchObject({ code: 1, stdout: changes });
  expect(await engineer.run('sync --dry-run')).toMatchObject({ code: 0, stdout: changes });
  expect(engineer.text(GEMINI)).toBe(before);
  expect(await engineer.run('sync')).toMatchObject({ code: 0, stdout: changes });
  expect(engineer.text(GEMINI)).toContain('a@2.0.0');
  expect(await engineer.run('sync --check')).toMatchObject({ code: 0, stdout: '', stderr: '' });

  engineer.publish({ z: npm('z', '1.0.0', { status: 'archived' }) });
  await engineer.run('sync');
  expect(engineer.text(GEMINI)).toBe(mine);
});

test('remembers each option until it is given again or forgotten', async () => {
  const sided = entry({
    inputs: { SIDE: {} },
    sources: [{ type: 'npm', package: 'a', version: '1.0.0', args: ['${SIDE}'] }],
  });
  const engineer = await synced(
    { a: sided, b: npm('b'), c: npm('c') },
    {},
    '--client gemini --profile first --set SIDE=north',
  );
  await engineer.run('sync --profile first --profile last');
  expect(engineer.servers()).toEqual({ a: { command: 'npx', args: ['-y', 'a@1.0.0', 'north'] }, c: npx('c@1.0.0') });
  expect((await engineer.run('sync --profile last')).code).toBe(0);
  expect(Object.keys(engineer.servers())).toEqual(['c']);
  await engineer.run('sync --forget --catalog CATALOG');
  expect(Object.keys(engineer.servers()).sort()).toEqual(['a', 'b', 'c']);
  expect((await engineer.run('sync', { cwd: scratch() })).code).toBe(2);
});

describe('what the user switched off', () => {
  test('stays off when its pin moves, and when it is renamed', async () => {
    const engineer = await synced({ a: npm('a'), b: npm('b') });
    engineer.edit((servers, settings) => {
      servers.a.disabled = true;
      settings.mcp = { excluded: ['b'] };
    });
    engineer.publish({ x: npm('a', '2.0.0', { replaces: ['a'] }), y: npm('b', '2.0.0', { replaces: ['b'] }) });
    await engineer.run('sync');
    expect(engineer.servers()).toEqual({ x: npx('a@2.0.0', { disabled: true }), b: npx('b@2.0.0') });
    expect((await engineer.run('sync --check')).code).toBe(0);
  });

  test("stays off in a tool filter, while the list's own part follows the list", async () => {
    const filtered = (allow, deny) => ({
      a: npm('a', '1.0.0', { tool_access: { allow } }),
      b: npm('b', '1.0.0', { tool_access: { deny } }),
    });
    const engineer = await synced(filtered(['x', 'y'], ['x']));
    engineer.edit(({ a, b }) => {
      a.includeTools = ['x'];
      b.excludeTools.push('mine');
    });
    engineer.publish(filtered(['x', 'y', 'z'], ['z']));
    await engineer.run('sync');
    expect(engineer.servers()).toMatchObject({ a: { includeTools: ['x', 'z'] }, b: { excludeTools: ['mine', 'z'] } });
    engineer.publish({ a: npm('a'), b: npm('b') });
    await engineer.run('sync');
    expect(engineer.servers()).toMatchObject({ a: { includeTools: ['x', 'z'] }, b: { excludeTools: ['mine'] } });
  });
});

describe('a server that it did not write', () => {
  const LIST = { same: npm('same'), other: npm('other'), renamed: npm('renamed'), taken: npm('taken') };
  const MINE = {
    same: npx('same@1.0.0'),
    other: npx('other@0.9.0'),
    Mine: npx('renamed', { disabled: true }),
    taken: { command: 'own' },
  };

  test('is left alone and gets no twin, unless it is already what sync would write', async () => {
    const engineer = await synced(LIST, { [GEMINI]: { mcpServers: MINE } });
    expect(engineer.servers()).toEqual(MINE);
    expect(engineer.first.stderr).toMatch(/other is your own setup.*--adopt[\s\S]*taken is a server of your own/);
    engineer.publish({ last: npm('last', '1.0.0', { status: 'archived' }) });
    await engineer.run('sync');
    expect(Object.keys(engineer.servers())).toEqual(['other', 'Mine', 'taken']);
  });

  test('follows the list with --adopt', async () => {
    const engineer = await synced(LIST, { [GEMINI]: { mcpServers: MINE } }, '--adopt');
    expect(engineer.servers()).toEqual({
      same: MINE.same,
      other: npx('other@1.0.0'),
      renamed: npx('renamed@1.0.0', { disabled: true }),
      taken: MINE.taken,
    });
  });

  test('is what the user puts in the place of one that it did', async () => {
    const engineer = await synced({ a: npm('a'), b: npm('b') });
    const forks = { a: npx('my-a'), b: npx('my-b') };
    engineer.edit((servers) => Object.assign(servers, forks));
    engineer.publish({ a: npm('a', '2.0.0') });
    await engineer.run('sync');
    expect(engineer.servers()).toEqual(forks);
  });
});

test('keeps a deprecated server where it is, with a warning, and adds it nowhere', async () => {
  const engineer = await synced({ a: npm('a') });
  engineer.publish({ a: npm('a', '1.0.0', { status: 'deprecated' }), b: npm('b', '1.0.0', { status: 'deprecated' }) });
  expect((await engineer.run('sync')).stderr).toBe('warning: a is deprecated\n');
  expect(Object.keys(engineer.servers())).toEqual(['a']);
});

test("two folders share a user-wide file without removing each other's servers", async () => {
  const engineer = await synced({ a: npm('a'), b: npm('b') }, {}, '--client codex --profile first');
  await engineer.run('sync --catalog CATALOG --client codex --profile last', { cwd: scratch() });
  expect((await engineer.run('sync --check')).code).toBe(0);
  expect(Object.keys(parseToml(engineer.text(CODEX)).mcp_servers)).toEqual(['a', 'b']);
});

test("one client's broken file is left as it is, and the others are synced", async () => {
  const engineer = laptop({ 'project/.mcp.json': '{', [GEMINI]: {} });
  engineer.publish({ a: npm('a') });
  expect(await engineer.run('sync --catalog CATALOG')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Claude Code is not in step: .mcp.json:1'),
  });
  expect([engineer.text('project/.mcp.json'), engineer.json(GEMINI)]).toEqual([
    '{',
    { mcpServers: { a: npx('a@1.0.0') } },
  ]);
});

describe('a published catalog', () => {
  const TOKEN = { ROSTER_CATALOG_TOKEN: 'open-sesame' };

  test('gets the token, which no file holds and no other origin sees', async () => {
    const engineer = laptop();
    engineer.publish({ a: npm('a', '1.0.0', { tool_access: { deny: ['x*'] } }) });
    const store = await httpServer((_, response) => response.end(engineer.text('catalog.json')));
    const front = await httpServer(({ url }, response) =>
      response.writeHead(302, { location: url === '/a' ? '/b' : store.url }).end(),
    );
    expect((await engineer.run(`sync --catalog ${front.origin}/a --client codex`, { env: TOKEN })).code).toBe(0);
    const sent = ({ requests }) => requests.map(({ headers }) => headers.authorization);
    expect([sent(front), sent(store)]).toEqual([['Bearer open-sesame', 'Bearer open-sesame'], [undefined]]);
    expect(parseToml(engineer.text(CODEX)).mcp_servers.a).toEqual({
      command: 'mcp-roster',
      args: ['run', 'a', '--catalog', `${front.origin}/a`],
      env_vars: ['ROSTER_CATALOG_TOKEN'],
    });
  });

  test.each([
    ['is down', (response) => response.writeHead(503).end()],
    ['is half written', (response) => response.end('{ "schema_version": 1,')],
  ])('that %s changes no file, and a launcher starts from the last good copy', async (_, fail) => {
    const engineer = laptop();
    engineer.publish({ a: npm('a') });
    let answer = (response) => response.end(engineer.text('catalog.json'));
    const { url } = await httpServer((_, response) => answer(response));
    await engineer.run(`sync --catalog ${url} --client gemini`);
    const before = engineer.text(GEMINI);
    answer = fail;
    expect((await engineer.run('sync')).code).toBe(1);
    expect(engineer.text(GEMINI)).toBe(before);
    expect(await engineer.run(`run a --dry-run --catalog ${url}`)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('a@1.0.0'),
      stderr: expect.stringContaining('last good copy'),
    });
    expect((await engineer.run(`show a --catalog ${url}`)).code).toBe(1);
  });

  test('has its token kept from a server', async () => {
    const engineer = laptop();
    engineer.publish({
      a: entry({ sources: [{ type: 'command', command: 'sh', args: ['-c', 'echo "[$ROSTER_CATALOG_TOKEN]" >&2'] }] }),
    });
    expect((await engineer.run('run a --catalog CATALOG', { env: TOKEN })).stderr).toBe('[]\n');
  });
});

describe('every file stays whole', () => {
  const CLIENTS = ['--client', 'gemini', 'codex'];
  const idsIn = (engineer) =>
    [engineer.json(GEMINI).mcpServers, parseToml(engineer.text(CODEX)).mcp_servers].map((servers) =>
      Object.keys(servers).join(),
    );

  test('when it runs twice at once', async () => {
    const engineer = laptop({ [GEMINI]: { mcpServers: { own: { command: 'own' } } } });
    engineer.publish({ a: npm('a'), b: npm('b') });
    const runs = await Promise.all(
      [1, 2].map(() => rosterProcess(['sync', '--catalog', engineer.catalog, ...CLIENTS], engineer.options)),
    );
    expect(runs.map(({ code }) => code)).toEqual([0, 0]);
    expect(idsIn(engineer)).toEqual(['own,a,b', 'a,b']);
  });

  test.each([
    ['just before', 'die(); rename(from, to);'],
    ['just after', 'rename(from, to); die();'],
  ])("when it is killed %s it replaces a client's file, and it loses track of no server", async (_, steps) => {
    const engineer = await synced({ a: npm('a') }, {}, CLIENTS.join(' '));
    engineer.publish({ b: npm('b') });
    // The lock of a killed process lasts 20 seconds, which the test does not wait for.
    const killer = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
const rename = fs.renameSync;
fs.renameSync = (from, to) => {
  const die = () => { fs.rmdirSync(to + '.lock'); process.kill(process.pid, 'SIGKILL'); };
  if (to.endsWith('settings.json')) { ${steps} } else rename(from, to);
};
syncBuiltinESMExports();`;
    const { cwd, env } = engineer.options;
    const args = ['--import', `data:text/javascript,${encodeURIComponent(killer)}`, CLI, 'sync'];
    const { signal } = await new Promise((resolve) =>
      execFile(process.execPath, args, { cwd, env: { ...process.env, ...env } }, resolve),
    );
    expect(signal).toBe('SIGKILL');
    expect(idsIn(engineer)).toEqual([steps.startsWith('die') ? 'a' : 'b', 'b']);
    engineer.publish({ c: npm('c'), b: npm('b', '1.0.0', { status: 'archived' }) });
    await engineer.run('sync');
    expect(idsIn(engineer)).toEqual(['c', 'c']);
  });
});

describe('a client that has moved its file', () => {
  test('Windsurf is followed once its new folder is there', async () => {
    const engineer = laptop();
    engineer.publish({ a: npm('a') });
    mkdirSync(join(engineer.folder, 'home/.config/devin'), { recursive: true });
    await engineer.run('sync --catalog CATALOG --client windsurf');
    expect(engineer.json('home/.config/devin/mcp_config.json').mcpServers.a).toEqual(npx('a@1.0.0'));
  });

  test("Claude Desktop's packaged build comes first on Windows", () => {
    const local = writeTree(scratch(), { 'Packages/Claude_abc/a': '', 'Packages/Other_abc/a': '' });
    expect(claudeDesktop.paths({ os: 'win32', home: '/h', env: { LOCALAPPDATA: local, APPDATA: '/roaming' } })).toEqual(
      [
        join(local, 'Packages/Claude_abc/LocalCache/Roaming/Claude/claude_desktop_config.json'),
        '/roaming/Claude/claude_desktop_config.json',
      ],
    );
  });
});
