import { describe, expect, test } from 'vitest';
import { PROJECT, roster, startInProcess } from '../../support/cli.ts';
import { browse, protectedUpstream } from '../../support/issuer.ts';
import {
  connectThroughRun,
  eventually,
  isRunning,
  recordingProgram,
  startRoster,
  toolNames,
} from '../../support/launch.ts';
import { freePort } from '../../support/ports.ts';
import { referenceMain } from '../../support/reference-servers.ts';
import { entry, makeRegistry, scratch } from '../../support/registry.ts';
import { everything, httpServer, REVISIONS, text, upstream } from '../../support/upstream.ts';

const INITIALIZE = {
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } },
};
const lines = (...messages) => messages.map((message) => `${JSON.stringify(message)}\n`).join('');
const demo = (source, fields) => ['demo', '--root', makeRegistry({ demo: entry({ sources: [source], ...fields }) })];
const home = () => ({ ROSTER_HOME: scratch() });

describe('a remote', () => {
  const connect = (url, options) => connectThroughRun(demo({ type: 'remote', url }), home(), options);

  test.each([
    ['streamable-http', 'streamableHttp'],
    ['sse', 'sse'],
  ])('on %s answers calls, with progress', async (transport, mode) => {
    const { url } = await everything({ transport: mode });
    const client = await connectThroughRun(demo({ type: 'remote', url, transport }), home());
    const progress = [];
    const call = { name: 'trigger-long-running-operation', arguments: { duration: 0.3, steps: 3 } };
    const result = await client.callTool(call, { onprogress: (step) => progress.push(step.progress) });
    expect(result.content[0].text).toContain('completed');
    expect(progress[0]).toBe(1);
  });

  test('gets its headers and the agreed revision, and is told when the session ends', async () => {
    const server = await upstream();
    const source = { type: 'remote', url: server.url, headers: { Authorization: 'Bearer ${DEMO_TOKEN}' } };
    const args = demo(source, { inputs: { DEMO_TOKEN: { secret: true } } });
    // All at once, and then the end of stdin: the order holds, and no answer is lost.
    const input = `not json\n${lines(INITIALIZE, { jsonrpc: '2.0', method: 'notifications/initialized' }, { jsonrpc: '2.0', id: 2, method: 'tools/list' })}`;
    const result = await roster(['run', ...args], { input, env: { ...home(), DEMO_TOKEN: 'hush-hush' } });
    const answers = result.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect([result.code, answers[0].id, answers[1].result.tools[0].name]).toEqual([0, 1, 'echo']);
    expect(new Set(server.requests.map(({ headers }) => headers.authorization))).toEqual(new Set(['Bearer hush-hush']));
    expect(server.requests.at(-1)).toMatchObject({
      method: 'DELETE',
      headers: { 'mcp-protocol-version': '2025-06-18' },
    });
  });

  test.each(REVISIONS)(
    '%s agrees on a revision with the client itself, and hears of a cancellation',
    async (_, modern) => {
      let cancelled = false;
      const hang = (_, { mcpReq }) =>
        new Promise(() => mcpReq.signal.addEventListener('abort', () => (cancelled = true)));
      const server = await upstream({ modern, handlers: { 'tools/call': hang } });
      const client = await connect(server.url, { versionNegotiation: { mode: 'auto', probe: { timeoutMs: 60_000 } } });
      expect(client.getNegotiatedProtocolVersion() === '2026-07-28').toBe(modern);
      const controller = new AbortController();
      const call = client.callTool({ name: 'echo' }, { signal: controller.signal }).catch(() => {});
      await eventually(() => expect(server.calls).toHaveLength(1));
      controller.abort();
      await call;
      await eventually(() => expect(cancelled).toBe(true));
    },
  );

  test('that forgot the session gets one new one, and runs each call once', async () => {
    const server = await upstream();
    const client = await connect(server.url);
    await client.listTools();
    server.sessions.clear();
    const results = await Promise.all([1, 2, 3].map(() => client.callTool({ name: 'echo' })));
    expect(results).toMatchObject([1, 2, 3].map(() => text('ran echo')));
    expect([server.sessions.size, server.calls.length]).toEqual([1, 3]);
  });

  test('that fails one request fails only that one', async () => {
    let isDown = false;
    const server = await upstream({ guard: (_, response) => isDown && response.writeHead(503).end() });
    const client = await connect(server.url);
    await client.listTools();
    isDown = true;
    await expect(client.callTool({ name: 'echo' })).rejects.toThrow('HTTP 503');
    isDown = false;
    expect(await client.callTool({ name: 'echo' })).toMatchObject(text('ran echo'));
  });

  test('is told that the session is over when a signal ends the run', async () => {
    const server = await upstream();
    const running = startRoster(['run', ...demo({ type: 'remote', url: server.url })], home());
    running.child.stdin.write(lines(INITIALIZE));
    await eventually(() => expect(running.stdout).toContain('serverInfo'));
    running.child.kill('SIGTERM');
    expect(await running.closed).toEqual([null, 'SIGTERM']);
    expect(server.requests.at(-1).method).toBe('DELETE');
  });

  test('that refuses the handshake ends the run, with the reason for both the client and the user', async () => {
    const server = await httpServer((request, response) =>
      response.writeHead(401).end(`bad ${request.headers['x-key']}`),
    );
    const args = demo(
      { type: 'remote', url: server.url, headers: { 'X-Key': '${DEMO_KEY}' } },
      { inputs: { DEMO_KEY: { secret: true } }, auth: { type: 'api_key' } },
    );
    const running = startInProcess(['run', ...args], { ...home(), DEMO_KEY: 'hush-hush' });
    running.io.stdin.write(lines(INITIALIZE));
    expect(await running.ended).toBe(1);
    expect(JSON.parse(running.stdout)).toMatchObject({
      id: 1,
      error: { message: 'the server answered HTTP 401: bad ********' },
    });
    expect(running.stderr).toBe('error: the server answered HTTP 401: bad ********\n');
  });

  test('that wants a sign-in shows the link, opens it, and needs none the next time', async () => {
    const server = await protectedUpstream();
    const args = demo({ type: 'remote', url: server.url }, { auth: { type: 'oauth' } });
    // macOS calls `open`, and a Linux with no desktop calls $BROWSER.
    const browser = recordingProgram('open');
    const env = {
      ...home(),
      ...browser.env,
      BROWSER: 'open',
      XDG_CURRENT_DESKTOP: 'X-Generic',
      DISPLAY: '',
      WAYLAND_DISPLAY: '',
    };
    const running = startRoster(['run', ...args], env);
    running.child.stdin.write(lines(INITIALIZE));
    const [link] = await eventually(() => browser.calls()[0].args);
    await eventually(() => expect(running.stderr).toContain(`\n${link}\n`));
    await browse(link);
    await eventually(() => expect(JSON.parse(running.stdout).result.serverInfo.name).toBe('upstream'));
    running.child.stdin.end();
    expect(await running.closed).toEqual([0, null]);

    expect(await toolNames(await connectThroughRun(args, env))).toEqual(['echo']);
    expect(server.seen.authorization_code).toBe(1);
  });
});

describe('a local process that serves HTTP', () => {
  const local = (port, script, fields) => {
    const endpoint = `http://127.0.0.1:${port}/mcp`;
    const source = {
      type: 'command',
      command: 'node',
      args: ['-e', script],
      cwd: PROJECT,
      transport: 'streamable-http',
      endpoint,
    };
    return demo(source, fields);
  };
  // The reference server would listen on every interface.
  const reference = (port) => `const { prototype } = require('node:net').Server;
const { listen } = prototype;
prototype.listen = function () { return listen.call(this, ${port}, '127.0.0.1'); };
console.log('pid', process.pid);
process.argv = ['node', 'everything', 'streamableHttp'];
setTimeout(() => import(${JSON.stringify(referenceMain('everything'))}), 300);`;

  test('is waited for, bridged, and stopped with the client; its stdout is a log', async () => {
    const port = await freePort();
    const client = await connectThroughRun(local(port, reference(port), { startup_timeout: 100 }));
    expect(await toolNames(client)).toContain('echo');
    const pid = Number(/pid (\d+)/.exec(client.log())[1]);
    await client.close();
    await eventually(() => expect(isRunning(pid)).toBe(false));
  });

  test('that exits first passes its code on', async () => {
    const running = startInProcess(['run', ...local(await freePort(), 'console.log("no backend"); process.exit(3)')]);
    expect(await running.ended).toBe(3);
    expect(running).toMatchObject({
      stdout: '',
      stderr: 'no backend\nerror: the server exited with code 3 before it listened\n',
    });
  });

  test('that never listens is given up after startup_timeout', async () => {
    const result = await roster([
      'run',
      ...local(await freePort(), 'setInterval(() => {}, 1000)', { startup_timeout: 1 }),
    ]);
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('nothing listened on 127.0.0.1') });
  });

  test('is not started when another program has its port', async () => {
    const other = await upstream();
    const result = await roster(['run', ...local(new URL(other.url).port, 'console.log("started")')]);
    expect(result).toMatchObject({ code: 1, stderr: expect.stringMatching(/^error: another program already listens/) });
    expect(other.requests).toEqual([]);
  });
});
