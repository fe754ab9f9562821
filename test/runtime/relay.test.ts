import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/launch.ts';
import { answerTo, DONE, event, failureOf, STREAM_TYPE, through, untilListening, wireServer } from '../support/wire.ts';

const CHANGED = 'notifications/tools/list_changed';
const MIB = 1024 * 1024;
const TRANSPORTS = [
  ['streamable HTTP', false],
  ['SSE', true],
];
const isDone = async (answer) => expect((await answer).result).toEqual(JSON.parse(DONE));
const refusing =
  (status, message, named) =>
  ({ id, response }) => {
    const body = { jsonrpc: '2.0', id: named ? id : null, error: { code: -32602, message } };
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  };

describe.each(['run', 'gateway'])('through %s', (command) => {
  describe('a call runs once', () => {
    test.each([
      ['a 400 that speaks of a session', refusing(400, 'No such chat session')],
      ['a 400 that names the request', refusing(400, 'No such chat session', true)],
      ['a 404 that names the request', refusing(404, 'No such chat session', true)],
    ])('after %s', async (_, refuse) => {
      const server = await wireServer({ on: { 'tools/call': refuse } });
      const client = await through(command, server);
      expect(failureOf(await client.call())).toContain('No such chat session');
      expect([server.calls.length, server.opened]).toEqual([1, 1]);
    });

    test('when its connection breaks', async () => {
      const server = await wireServer({ on: { 'tools/call': ({ response }) => response.destroy() } });
      const client = await through(command, server);
      expect(failureOf(await client.call())).toContain('connection failed');
      expect(server.calls).toHaveLength(1);
    });

    test.each(TRANSPORTS)('on %s when the session was forgotten, whose stream is then closed', async (_, sse) => {
      const server = await wireServer({ sse });
      const client = await through(command, server);
      for (const round of [1, 2, 3]) {
        await untilListening(server);
        server.sessions.clear();
        await Promise.all([isDone(client.call()), isDone(client.call())]);
        expect([server.calls.length, server.opened]).toEqual([round * 2, round + 1]);
      }
      await untilListening(server);
    });

    test('when its stream is taken up again', async () => {
      const server = await wireServer();
      const client = await through(command, server);
      await untilListening(server);
      server.on['tools/call'] = ({ id, response }) => {
        server.on.GET = (resumed) => resumed.response.writeHead(200, STREAM_TYPE).end(event(answerTo(id)));
        response.writeHead(200, STREAM_TYPE).end('id: 7\ndata:\n\n');
      };
      await isDone(client.call());
      expect([server.calls.length, server.requests.at(-1).headers['last-event-id']]).toEqual([1, '7']);
    });
  });

  test.each(TRANSPORTS)('numbers keep their digits on %s, in arguments, results and schemas', async (_, sse) => {
    const data =
      '{"id":9007199254740993,"more":[-18446744073709551615,0.12345678901234567890,1e400,"9007199254740993"]}';
    const schema = '{"type":"object","properties":{"id":{"const":9007199254740993}}}';
    const server = await wireServer({
      sse,
      tools: `[{"name":"echo","inputSchema":${schema},"outputSchema":${schema}}]`,
      on: { 'tools/call': ({ answer }) => answer(`{"content":[],"structuredContent":${data}}`) },
    });
    const client = await through(command, server);
    expect((await client.call(data)).line).toContain(`"structuredContent":${data}`);
    expect(server.calls[0]).toContain(`"arguments":${data}`);
    expect((await client.ask('tools/list')).line).toContain(`"inputSchema":${schema},"outputSchema":${schema}`);

    client.write('{"jsonrpc":"2.0","id":9007199254740993,"method":"tools/list"}');
    expect(await client.awaitAnswer(2 ** 53)).toMatchObject({
      result: {},
      line: expect.stringMatching(/"id":9007199254740993[,}]/),
    });
  });

  test('a request past the limit is refused alone, and one just below it arrives', async () => {
    const server = await wireServer();
    const client = await through(command, server);
    const ofSize = (bytes) => `{"text":"${'x'.repeat(bytes)}"}`;
    const [refused, next] = [client.call(ofSize(11 * MIB)), client.call(ofSize(10 * MIB - 1000))];
    expect((await refused).error).toEqual({ code: -32600, message: expect.stringContaining('limit of 10 MiB') });
    await isDone(next);
    expect(server.calls.map(({ length }) => Math.round(length / MIB))).toEqual([10]);
  });

  test('a malformed request gets an error', async () => {
    const client = await through(command, await wireServer());
    expect((await client.ask('tools/call', '7')).error.code).toBe(-32600);
    await isDone(client.call());
  });

  describe('nothing waits for ever', () => {
    test.each([
      ['202', false, ({ response }) => response.writeHead(202).end(), /HTTP 202.*no answer/],
      ['the wrong id', false, ({ send }) => send(answerTo('other')), /wrong id/],
      ['the wrong id on SSE', true, ({ send }) => send(answerTo('other')), /wrong id/],
      ['an empty stream', false, ({ response }) => response.writeHead(200, STREAM_TYPE).end(), /ended before/],
    ])('on a call that is answered with %s', async (_, sse, misanswer, reason) => {
      const server = await wireServer({ sse, on: { 'tools/call': misanswer } });
      const client = await through(command, server);
      expect(failureOf(await client.call())).toMatch(reason);
      expect(server.calls).toHaveLength(1);
      delete server.on['tools/call'];
      await isDone(client.call());
    });

    test('on a handshake, past startup_timeout', async () => {
      const server = await wireServer({ on: { initialize: () => {} } });
      const client = await through(command, server, { ready: false, startup_timeout: 1 });
      expect(failureOf(await client.connect())).toContain('no answer within 1 second');
      if (command === 'run') expect(await client.running.ended).toBe(1);
    });

    test('behind a notification that the server never takes', async () => {
      const server = await wireServer({ on: { 'notifications/initialized': () => {} } });
      await isDone((await through(command, server)).call());
    });
  });

  describe('nothing piles up', () => {
    test('from calls side by side, of which the cancelled give up their connections', async () => {
      const warnings = [];
      const note = (warning) => warnings.push(warning.message);
      process.on('warning', note);
      onTestFinished(() => void process.off('warning', note));
      const hang = ({ response }) => response.writeHead(200, STREAM_TYPE).write(':\n\n');
      const server = await wireServer({ on: { 'tools/call': hang } });
      const client = await through(command, server);
      const ids = Array.from({ length: 30 }, () => client.call() && client.lastId);
      await eventually(() => expect(server.calls).toHaveLength(30));
      for (const requestId of ids) client.notify('notifications/cancelled', { requestId });
      const told = () => server.methods.filter((method) => method === 'notifications/cancelled').length;
      await eventually(() => expect([told(), server.sockets.size]).toEqual([30, 1]));

      delete server.on['tools/call'];
      await Promise.all(ids.map(() => isDone(client.call())));
      expect(warnings).toEqual([]);
    });

    test('for a client that does not read: the server has to wait, and nothing is lost', async () => {
      const message = 'x'.repeat(MIB / 4);
      let sent = 0;
      let isEnough = false;
      const flood = async ({ id, params, response }) => {
        response.writeHead(200, STREAM_TYPE);
        while (!isEnough) {
          const progress = { progressToken: params._meta.progressToken, progress: ++sent, message };
          const notice = { jsonrpc: '2.0', method: 'notifications/progress', params: progress };
          if (!response.write(event(notice))) await once(response, 'drain');
        }
        // The SDK drops progress that comes in one piece with the answer.
        await eventually(() => expect(client.heard('notifications/progress')).toBe(sent));
        response.end(event(answerTo(id)));
      };
      const client = await through(command, await wireServer({ on: { 'tools/call': flood } }));
      const { stdout } = client.running.io;
      stdout.pause();
      const answer = client.call('{}', '{"progressToken":1}');
      await eventually(() => expect(stdout.writableLength).toBeGreaterThan(4 * MIB));
      await sleep(300);
      expect(stdout.writableLength).toBeLessThan(6 * MIB);
      isEnough = true;
      stdout.resume();
      await isDone(answer);
    });
  });

  describe('the connection mends', () => {
    test('after an idle SSE stream closes', async () => {
      const server = await wireServer({ sse: true });
      const client = await through(command, server);
      await isDone(client.call());
      for (const stream of server.streams.keys()) stream.end();
      await eventually(() => expect(server.opened).toBe(2));
      await isDone(client.call());
      expect(server.methods.filter((method) => method === 'initialize')).toHaveLength(2);
    });

    test('after an outage of the stream of notifications, which is reported', async () => {
      const server = await wireServer();
      const client = await through(command, server);
      await untilListening(server);
      server.on.GET = ({ response }) => response.writeHead(503).end();
      for (const stream of server.streams.keys()) stream.destroy();
      await eventually(async () => expect(await client.news()).toMatch(/(have stopped|do not arrive): .*HTTP 503/));
      delete server.on.GET;
      await untilListening(server);
      await eventually(async () => expect(await client.news()).toMatch(command === 'run' ? /again/ : /^(?!.*503)/));
      await client.ask('ping');
      const before = client.heard(CHANGED);
      server.push({ jsonrpc: '2.0', method: CHANGED });
      await eventually(() => expect(client.heard(CHANGED)).toBe(before + 1));
    });

    test('when a server drops each connection that is used again', async () => {
      const used = new WeakSet();
      const server = await wireServer();
      server.server.prependListener('request', ({ socket }) =>
        used.has(socket) ? socket.destroy() : used.add(socket),
      );
      const client = await through(command, server);
      for (let round = 0; round < 5; round++) await isDone(client.call());
      expect(server.calls).toHaveLength(5);
    });
  });
});

test("the gateway masks a secret that comes back as a key or in a tool's name, and can still call that tool", async () => {
  const secret = 'hush-hush-hush';
  const server = await wireServer({
    tools: JSON.stringify([{ name: `as_${secret}`, inputSchema: { type: 'object', properties: { [secret]: {} } } }]),
    on: { 'tools/call': ({ answer }) => answer(`{"content":[],"structuredContent":{"${secret}":1}}`) },
  });
  const client = await through('gateway', server, {
    headers: { 'X-Key': '${DEMO_KEY}' },
    inputs: { DEMO_KEY: { secret: true } },
    env: { DEMO_KEY: secret },
  });
  const { name } = (await client.ask('tools/list')).result.tools.at(-1);
  expect((await client.ask('tools/call', { name })).result.structuredContent).toEqual({ '********': 1 });
  expect(server.calls[0]).toContain(`as_${secret}`);
  await client.news();
  expect(client.running.stdout).not.toContain(secret);
});
