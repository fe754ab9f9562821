import { expect, test } from 'vitest';
import { mismatchOf } from '../../../scripts/features/probe/subset.ts';
import { freePort } from '../../support/ports.ts';
import { eventLog, probeAll, referenceServer, scripted, server } from '../../support/probe.ts';
import { httpServer } from '../../support/upstream.ts';

const checked = (health_test, script = {}) => server(scripted(script), { health_test });
const NO_LOCK = /^warning: it has no lock.*$/;
const outcomeOf = ({ verdict, detail }) => (detail && !NO_LOCK.test(detail) ? `${verdict}: ${detail}` : verdict);
const outcomes = ({ results }) => Object.fromEntries(results.map((result) => [result.id, outcomeOf(result)]));

test.each([
  [{ a: { b: 1 } }, { a: { b: 1, c: 2 }, d: 3 }, undefined],
  [{ a: [{ n: 2 }] }, { a: [{ n: 1 }, { n: 2, m: 0 }] }, undefined],
  [{ a: [null] }, { a: [0] }, 'a has no item like null'],
  [{ a: { b: 1 } }, { a: { b: '1' } }, 'a.b is "1"; expected 1'],
  [{ a: null }, {}, 'a is missing; expected null'],
  [{ a: {} }, { a: [] }, 'a is []; expected {}'],
  [{ constructor: {} }, {}, 'constructor is missing; expected {}'],
  [{}, 'up', 'the answer is "up"; expected {}'],
])('%j as a subset of %j', (expected, actual, mismatch) => {
  expect(mismatchOf(expected, actual)).toBe(mismatch);
});

test('initialize goes out as written, first on its connection, and leaves the listing to the newest revision', async () => {
  const { log, events } = eventLog();
  const params = { protocolVersion: '2024-11-05', capabilities: {}, clientInfo: { name: 'check', version: '2' } };
  const greeting = (result) => ({
    type: 'stdio_jsonrpc',
    method: 'initialize',
    params,
    expected_response: { jsonrpc: '2.0', result },
  });
  const run = await probeAll({
    logged: checked(greeting({}), { log }),
    real: server(referenceServer('memory'), { health_test: greeting({ protocolVersion: '2024-11-05' }) }),
    renamed: checked(greeting({ serverInfo: { name: 'ledger' } }), { stderr: 'started\n' }),
    exits: checked(greeting({}), { exit: 5 }),
  });
  expect(outcomes(run)).toEqual({
    logged: 'ok',
    real: 'ok',
    renamed:
      'unhealthy: the initialize check failed: result.serverInfo.name is "scripted"; expected "ledger"\nstderr:\n  started',
    exits: 'crashed: the server exited with code 5',
  });
  expect(events()[1]).toEqual({ jsonrpc: '2.0', id: 1, method: 'initialize', params });
  expect(run.by.real.protocol).toBe('2025-11-25');
  expect(run.code).toBe(1);
});

test('other methods are judged by their answer, with retries on the same connection', async () => {
  const ping = { type: 'json', method: 'ping' };
  const run = await probeAll({
    listed: checked({
      type: 'json',
      method: 'tools/list',
      expected_response: { id: 7, result: { tools: [{ name: 'echo' }] } },
    }),
    refused: checked({ type: 'json', method: 'status', expected_response: { jsonrpc: '2.0' } }),
    expected: checked({ type: 'json', method: 'status', expected_response: { error: { code: -32601 } } }),
    recovers: checked({ type: 'composite', retries: 2, checks: [ping] }, { refusePings: 2 }),
    'too-late': checked({ type: 'composite', retries: 5, checks: [{ ...ping, retries: 1 }] }, { refusePings: 2 }),
    unlisted: server(scripted({ hangOn: 'tools/list' }), { capabilities: { introspect: false } }),
  });
  expect(outcomes(run)).toEqual({
    listed: 'ok',
    refused: 'unhealthy: the status check failed: error -32601: Method not found',
    expected: 'ok',
    recovers: 'ok',
    'too-late': 'unhealthy: the ping check failed 2 times: error -32603: warming up',
    unlisted: 'ok: its tools were not listed, since "introspect" is false',
  });
});

test('http and tcp checks run while the server is up', async () => {
  const [port, closed] = [await freePort(), await freePort()];
  const { origin } = await httpServer(({ url }, response) =>
    response.writeHead(Number(url.slice(1)), { 'content-type': 'text/plain' }).end('fine'),
  );
  const own = [
    { type: 'stdio_jsonrpc' },
    { type: 'http', url: `http://127.0.0.1:${port}/`, expected_response: { status: 'up' } },
    { type: 'tcp', port },
  ];
  const run = await probeAll({
    composite: checked({ type: 'composite', retries: 3, checks: own }, { port }),
    teapot: checked({ type: 'http', url: `${origin}/418`, expected_status: 418 }),
    failing: checked({ type: 'http', url: `${origin}/500` }),
    text: checked({ type: 'http', url: `${origin}/200`, expected_response: { status: 'up' } }),
    closed: checked({ type: 'tcp', host: '127.0.0.1', port: closed }),
  });
  expect(outcomes(run)).toEqual({
    composite: 'ok',
    teapot: 'ok',
    failing: `unhealthy: the http ${origin}/500 check failed: it answered HTTP 500 (text/plain); expected 2xx`,
    text: `unhealthy: the http ${origin}/200 check failed: it answered HTTP 200 (text/plain), which is not JSON`,
    closed: `unhealthy: the tcp 127.0.0.1:${closed} check failed: connect ECONNREFUSED 127.0.0.1:${closed}`,
  });
});
