import { expect, test } from 'vitest';
import { committed } from '../../support/git.ts';
import { npmRegistry } from '../../support/hosts.ts';
import { node, probe, probeAll, remote, SCRIPTED_SERVER, scripted, server } from '../../support/probe.ts';
import { makeRegistry, readFile, writeTree } from '../../support/registry.ts';
import { upstream } from '../../support/upstream.ts';

test('a changed script, lockfile or default is started, even behind a remote that works', async () => {
  const { url } = await upstream();
  const script = (id) => ({ ...node(`servers/${id}/main.mjs`), cwd: '.' });
  const byDefault = (text) =>
    server([remote(url), node(SCRIPTED_SERVER, '${SCRIPT}')], { inputs: { SCRIPT: { default: text } } });
  const code = readFile(SCRIPTED_SERVER);
  const root = committed(
    makeRegistry(
      {
        edited: server([remote(url), script('edited')]),
        bumped: server(script('bumped')),
        same: server(script('same')),
        'new-default': byDefault('{}'),
      },
      { 'servers/edited/main.mjs': code, 'servers/bumped/main.mjs': code, 'servers/same/main.mjs': code },
    ),
  );
  writeTree(root, {
    'servers/edited/main.mjs': 'throw new Error("broken");',
    'servers/bumped/package-lock.json': { lockfileVersion: 3, packages: {} },
    'registry/servers/new-default/server.yaml': byDefault('{"exit":1}'),
  });
  const { results } = await probe(root, ['--changed-since', 'main']);
  expect(results.map(({ id, verdict }) => [id, verdict])).toEqual([
    ['bumped', 'ok'],
    ['edited', 'crashed'],
    ['new-default', 'crashed'],
  ]);
});

test('a package for another platform is still looked up', async () => {
  const manifest = { name: 'ledger', version: '1.0.0', bin: 'main.js' };
  const { env } = await npmRegistry({ 'package.json': manifest, 'main.js': '' });
  const architecture = process.platform === 'darwin' ? 'linux-amd64' : 'darwin-arm64';
  const elsewhere = (version) => ({ type: 'npm', package: 'ledger', version, architecture });
  const servers = { there: server(elsewhere('1.0.0')), gone: server([scripted(), elsewhere('2.0.0')]) };
  expect((await probeAll(servers, ['--every-source'], env)).by).toMatchObject({
    there: { verdict: 'skipped', proof: 'indexed' },
    gone: { verdict: 'crashed', source: 'npm' },
  });
});
