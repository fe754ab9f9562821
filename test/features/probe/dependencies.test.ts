import { expect, test } from 'vitest';
import { freePort } from '../../support/ports.ts';
import { eventLog, probe, remote, scripted, server } from '../../support/probe.ts';
import { makeRegistry } from '../../support/registry.ts';
import { upstream } from '../../support/upstream.ts';

const requiring = (id, source, fields) => server(source, { dependencies: { required: [id] }, ...fields });

test('required servers run while a server is probed, one copy at a time, and are stopped afterwards', async () => {
  const port = await freePort();
  const { log, pids } = eventLog();
  const needsPort = { health_test: { type: 'tcp', host: '127.0.0.1', port } };
  const root = makeRegistry({
    store: server(scripted({ port, log })),
    ledger: requiring('store', scripted(), needsPort),
    reports: requiring('ledger', scripted(), needsPort),
  });
  const { results } = await probe(root, ['--all']);
  expect(results.map(({ verdict }) => verdict)).toEqual(['ok', 'ok', 'ok']);
  expect(pids()).toHaveLength(3);
  for (const pid of pids()) expect(() => process.kill(pid, 0)).toThrow('ESRCH');
});

test('a required server that fails is a failure, and one that cannot run here excuses only a failure to start', async () => {
  const hosted = await upstream();
  const keyed = (name, script) =>
    server(scripted(script, { env: { KEY: `\${${name}}` } }), { inputs: { [name]: { secret: true } } });
  const root = makeRegistry({
    broken: keyed('BROKEN_KEY', { exit: 4, stderr: 'refused @KEY' }),
    keyed: keyed('STORE_KEY'),
    hosted: server(remote(hosted.url)),
    'on-broken': requiring('broken', scripted()),
    'cannot-do-without': requiring('keyed', scripted({ exit: 1 })),
    'does-without': requiring('keyed', scripted()),
    'on-hosted': requiring('hosted', scripted()),
  });
  const ids = ['on-broken', 'cannot-do-without', 'does-without', 'on-hosted'];
  const { by } = await probe(root, [...ids, '--set', 'BROKEN_KEY=value-of-the-user']);
  expect(by).toMatchObject({
    'on-broken': { verdict: 'crashed', detail: expect.stringMatching(/requires broken.*code 4.*refused \*{8}$/s) },
    'cannot-do-without': { verdict: 'skipped', proof: 'none', detail: expect.stringContaining('STORE_KEY') },
    'does-without': { verdict: 'ok', detail: expect.stringContaining('it requires keyed, which is not running') },
    'on-hosted': { verdict: 'ok' },
  });
  expect(hosted.requests).toEqual([]);
});
