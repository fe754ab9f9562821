// Each case is a process of its own, since the proxy settings are read once.
import { globSync } from 'glob';
import { expect, test } from 'vitest';
import { PROJECT, rosterProcess } from '../support/cli.ts';
import { remote, server } from '../support/probe.ts';
import { portOf, proxySettings, proxyTo } from '../support/proxy.ts';
import { makeRegistry, readFile, scratch } from '../support/registry.ts';
import { upstream } from '../support/upstream.ts';

async function probeWith(settings, servers) {
  const env = { ROSTER_HOME: scratch(), ...proxySettings(settings) };
  const run = await rosterProcess(['probe', '--all', '--format', 'json', '--root', makeRegistry(servers)], { env });
  return { ...run, results: run.json().results };
}

test('a remote is reached through the proxy, with its password, and loopback never is', async () => {
  const wiki = await upstream();
  const proxy = await proxyTo({ 'wiki.example.test': portOf(wiki) });
  const { results } = await probeWith(
    { HTTP_PROXY: proxy.origin.replace('//', '//me:p%40ss@') },
    { far: server(remote('http://wiki.example.test/mcp')), near: server(remote(wiki.url)) },
  );
  expect(results.map(({ verdict }) => verdict)).toEqual(['ok', 'ok']);
  expect(proxy.hosts()).toEqual(['wiki.example.test']);
  expect(proxy.seen[0]).toMatchObject({ method: 'POST', authorization: `Basic ${btoa('me:p@ss')}` });
});

test('a proxy setting that is no address is named, and its value is not shown', async () => {
  const { results, stdout } = await probeWith(
    { HTTPS_PROXY: 'me:hunter22@127.0.0.1' },
    { far: server(remote('https://wiki.example.test/mcp')) },
  );
  expect(results[0].detail).toContain('HTTPS_PROXY or HTTP_PROXY is not an address');
  expect(stdout).not.toContain('hunter22');
});

test('nothing sends a request but core/http.ts', () => {
  const files = globSync('{scripts,servers/catalog}/**/*.ts', { cwd: PROJECT, posix: true, ignore: 'scripts/dev/**' });
  const SENDS = /(await|return|=>|=) fetch\(|\b(get|request)\b.* from 'node:https?'/;
  expect(files.filter((file) => SENDS.test(readFile(PROJECT, file)))).toEqual(['scripts/core/http.ts']);
});
