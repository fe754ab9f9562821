import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { CLI } from '../../support/cli.ts';
import { eventually, isRunning, startRoster } from '../../support/launch.ts';
import { eventLog, node, probeAll, referenceServer, scripted, server } from '../../support/probe.ts';
import { SDK } from '../../support/reference-servers.ts';
import { makeRegistry, scratch, writeTree } from '../../support/registry.ts';
import { tool } from '../../support/upstream.ts';

const MODERN = `import { Server, serveStdio } from ${SDK};
serveStdio(() => {
  const server = new Server({ name: 'modern', version: '1' }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => ({ tools: [{ name: 'echo', inputSchema: { type: 'object' } }] }));
  return server;
}, { legacy: 'reject' });`;

test('real servers of both protocol generations are ok', async () => {
  const checks = [
    { type: 'json', expected_response: { result: { protocolVersion: '2024-11-05' } } },
    { type: 'json', method: 'ping' },
  ];
  const modern = node('--input-type=module', '-e', MODERN);
  const { by, code } = await probeAll({
    memory: server(referenceServer('memory')),
    modern: server(modern, { health_test: { type: 'composite', checks } }),
  });
  expect(by.memory).toEqual({
    id: 'memory',
    verdict: 'ok',
    proof: 'started',
    warning: true,
    detail: expect.stringMatching(/^warning: it has no lock.*$/),
    source: 'command',
    protocol: '2025-11-25',
    tools: expect.arrayContaining(['read_graph']),
  });
  expect(by.memory.tools).toHaveLength(9);
  expect(by.modern).toMatchObject({ verdict: 'ok', protocol: '2026-07-28', tools: ['echo'] });
  expect(by.modern.detail).toMatch(/initialize check does not apply.*\n.*ping check does not apply/);
  expect(code).toBe(0);
});

test('noise and paging do not stop a server from being ok', async () => {
  const pages = [{ tools: [tool('b')], nextCursor: '1' }, { tools: [], nextCursor: '2' }, { tools: [tool('a')] }];
  const { by, code } = await probeAll({
    banner: server(scripted({ stdout: 'Ledger v1 ready\n{"level":"info"}\n' })),
    loud: server(scripted({ flood: 'warning\n', floodOn: 'stderr' })),
    paged: server(scripted({ pages })),
  });
  expect(by.banner).toMatchObject({ verdict: 'ok', detail: expect.stringContaining('Ledger v1 ready') });
  expect(by.loud.verdict).toBe('ok');
  expect(by.paged).toMatchObject({ verdict: 'ok', tools: ['a', 'b'] });
  expect(code).toBe(0);
});

test('each way of failing has its own verdict, with what to look at next', async () => {
  const notice = '{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":"..."}}\n';
  const { by, code } = await probeAll({
    exits: server(scripted({ exit: 3, stderr: 'no database\n' })),
    'exits-later': server(scripted({ exit: 4, exitOn: 'tools/list' })),
    'no-file': server({ type: 'command', command: './servers/none' }),
    'prints-usage': server(scripted({ exit: 0, stdout: 'usage: ledger FILE' })),
    'other-rpc': server(scripted({ unknown: 'initialize' })),
    'floods-lines': server(scripted({ flood: 'y\n', hangOn: 'initialize' })),
    'floods-one-line': server(scripted({ flood: 'y', hangOn: 'initialize' })),
    'floods-notices': server(scripted({ flood: notice, hangOn: 'initialize' })),
    'refuses-list': server(scripted({ unknown: 'tools/list' })),
    'repeats-cursor': server(scripted({ pages: [{ tools: [tool('a')], nextCursor: '0' }] })),
    malformed: server(scripted({ tools: [tool('good'), tool('bad', { inputSchema: { type: 'string' } })] })),
  });
  const verdict = (name, detail, fields) =>
    expect.objectContaining({ verdict: name, detail: expect.stringMatching(detail), ...fields });
  expect(by).toEqual({
    exits: verdict('crashed', /^the server exited with code 3\nstderr:\n {2}no database$/),
    'exits-later': verdict('crashed', /exited with code 4/, { protocol: '2025-11-25' }),
    'no-file': verdict('crashed', /no such file/),
    'prints-usage': verdict('not-mcp', /usage: ledger FILE/),
    'other-rpc': verdict('not-mcp', /Method not found/),
    'floods-lines': verdict('not-mcp', /flooded stdout with over 200000 lines/),
    'floods-one-line': verdict('not-mcp', /flooded stdout with over 64 MiB/),
    'floods-notices': verdict('unhealthy', /flooded/),
    'refuses-list': verdict('unhealthy', /Method not found/),
    'repeats-cursor': verdict('unhealthy', /repeats a cursor/, { tools: ['a'] }),
    malformed: verdict('unhealthy', /the tool bad is malformed: inputSchema.type/, { tools: ['good'] }),
  });
  expect(Math.max(...Object.values(by).map(({ detail }) => detail.length))).toBeLessThan(5000);
  expect(code).toBe(1);
});

test("the entry's startup_timeout applies, and --timeout replaces it", async () => {
  const hangs = scripted({ hangOn: 'initialize' });
  const own = await probeAll({ slow: server(hangs, { startup_timeout: 0.3 }) });
  expect(own.by.slow).toMatchObject({ verdict: 'timed-out', detail: 'no answer within 0.3 seconds' });
  expect(own.code).toBe(1);
  const given = await probeAll({ slow: server(scripted({ hangOn: 'tools/list' })) }, ['--timeout', '1']);
  expect(given.by.slow).toMatchObject({ verdict: 'timed-out', detail: 'no answer within 1 seconds' });
});

test('no child or grandchild outlives a timeout, even one that ignores SIGTERM', async () => {
  // On a busy machine a short limit can pass before the server has started its children.
  for (let limit = 1, started = 0; started < 3; limit *= 3) {
    const { log, pids } = eventLog();
    const stuck = server(scripted({ log, stubborn: true, hangOn: 'initialize' }), { startup_timeout: limit });
    expect((await probeAll({ stuck })).by.stuck.verdict).toBe('timed-out');
    expect(pids().filter(isRunning)).toEqual([]);
    started = pids().length;
  }
});

test('a hanging server holds up no other, and Ctrl-C leaves nothing running', async () => {
  const { log, pids } = eventLog();
  const root = makeRegistry({
    a: server(scripted({ log, stubborn: true, hangOn: 'initialize' })),
    b: server(scripted()),
  });
  const child = spawn(process.execPath, [CLI, 'probe', '--all', '--root', root]);
  onTestFinished(() => child.kill());
  const [first] = await once(child.stdout, 'data');
  expect(String(first)).toMatch(/^ok +b \(command, 1 tool, protocol 2025-11-25\)\n.*no lock.*\n$/);
  await eventually(() => expect(pids()).toHaveLength(3));
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect(pids().filter(isRunning)).toEqual([]);
});

test('a server gets its declared inputs and launcher settings, and nothing else', async () => {
  const { log, events } = eventLog();
  const inputs = { FROM_ENV: {}, FROM_FILE: {}, FROM_FLAG: {}, UNUSED: { required: false } };
  const env = { A: '${FROM_ENV}', B: '${FROM_FILE}', C: '${FROM_FLAG}' };
  const folder = writeTree(scratch(), { '.env': '\uFEFFFROM_FILE=file\r\nOTHER=private\r\n' });
  const allowed = { https_proxy: 'http://proxy.example:1', npm_config_fund: 'false', SSL_CERT_DIR: '/certs' };
  const withheld = [
    'GITHUB_TOKEN',
    'AWS_SECRET_ACCESS_KEY',
    'UNUSED',
    'npm_config__authToken',
    'UV_PUBLISH_TOKEN',
    'SSH_AUTH_SOCK',
  ];
  await probeAll(
    { ledger: server(scripted({ log }, { env }), { inputs }) },
    ['--env-file', `${folder}/.env`, '--set', 'FROM_FLAG=flag'],
    { FROM_ENV: 'env', ...allowed, ...Object.fromEntries(withheld.map((name) => [name, 'private'])) },
  );
  const [{ env: seen }] = events();
  expect(seen).toMatchObject({ A: 'env', B: 'file', C: 'flag', PATH: expect.any(String), ...allowed });
  expect(Object.keys(seen).filter((name) => seen[name] === 'private')).toEqual([]);
});

test('secrets are masked in what a server printed, also where the text is cut', async () => {
  const secret = 'first-half/second-half';
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const leaky = (stderr) =>
    server(scripted({ exit: 1, stderr }, { env: { KEY: '${KEY}', FOUND: '${FOUND}' } }), {
      inputs: { KEY: { secret: true }, FOUND: {} },
    });
  const { by, stdout } = await probeAll(
    { plain: leaky('bad key @KEY and @FOUND'), cut: leaky(`@KEY${'.'.repeat(3990)}`) },
    [],
    { KEY: secret, FOUND: token },
  );
  expect(by.plain.detail).toContain('bad key ******** and ********');
  expect(by.cut.detail).toContain('********...');
  expect(stdout).not.toMatch(/half|ghp_/);
});

test('what cannot be tried here says why, and does not fail', async () => {
  const elsewhere = process.platform === 'win32' ? 'linux-amd64' : 'windows-amd64';
  const { by, code } = await probeAll({
    keyed: server(scripted({}, { env: { KEY: '${LEDGER_KEY}' } }), {
      inputs: { LEDGER_KEY: { secret: true, description: 'A key.' } },
    }),
    launcher: server({ type: 'command', command: 'no-such-launcher' }),
    platform: server(scripted({}, { architecture: elsewhere })),
    archived: server(scripted({ exit: 1 }), { status: 'archived' }),
    planned: server([], { status: 'in_development', sources: undefined }),
  });
  expect(Object.values(by).map(({ id, verdict, detail }) => [id, verdict, detail])).toEqual([
    ['archived', 'skipped', 'archived is archived, so it is not started'],
    ['keyed', 'missing-input', expect.stringMatching(/LEDGER_KEY: A key\.\n.*--env-file/)],
    ['launcher', 'skipped', expect.stringContaining('no-such-launcher: it is not on PATH')],
    ['planned', 'skipped', 'planned has no source to start from'],
    ['platform', 'skipped', expect.stringContaining(`it runs on ${elsewhere}`)],
  ]);
  expect(code).toBe(0);
});

test('a handshake that is refused or malformed is explained in one line', async () => {
  const { by } = await probeAll({
    refused: server(scripted({ greeting: { error: { code: -32603, message: 'db down' } } })),
    nameless: server(scripted({ greeting: { result: { protocolVersion: '2025-11-25', capabilities: {} } } })),
  });
  expect(by.refused).toMatchObject({ verdict: 'unhealthy', detail: 'the server answered with error -32603: db down' });
  expect(by.nameless).toMatchObject({
    verdict: 'unhealthy',
    detail: expect.stringMatching(/^the answer to initialize is malformed: serverInfo: .*$/),
  });
});

test('a server does not outlive a probe that is killed outright', async () => {
  const { log, events, pids } = eventLog();
  const root = makeRegistry({ stuck: server(scripted({ log, stubborn: true, hangOn: 'initialize' })) });
  const { child } = startRoster(['probe', 'stuck', '--root', root], { ROSTER_HOME: scratch() });
  await eventually(() => expect(events().at(-1)?.method).toBe('initialize'));
  const [leader, member, detached] = pids();
  onTestFinished(() => process.kill(detached, 'SIGKILL'));
  child.kill('SIGKILL');
  await eventually(() => expect([leader, member].filter(isRunning)).toEqual([]));
});
