import { expect, test } from 'vitest';
import { HOSTS } from '../../../scripts/features/site/hosts.ts';
import { entry, makeRegistry } from '../../support/registry.ts';
import { buildSite } from './build.ts';

const NAMED = { 'registry/config.yaml': { namespace: 'com.example' } };

test('the API is files in nested folders, for former ids too', async () => {
  const servers = { ledger: entry({ version: '1.4.0+b7', replaces: ['books'] }), old: entry({ status: 'archived' }) };
  const site = await buildSite('--root', makeRegistry(servers, NAMED));
  expect(site.files.filter((file) => /^v0|jekyll/.test(file))).toEqual([
    '.nojekyll',
    ...['books', 'ledger'].flatMap((id) =>
      ['1.4.0+b7', 'index.json', 'latest'].map((file) => `v0.1/servers/com.example/${id}/versions/${file}`),
    ),
    'v0.1/servers/index.json',
    'v0/servers/index.json',
  ]);
  const latest = site.json('v0.1/servers/com.example/books/versions/latest');
  expect(latest.server).toMatchObject({ name: 'com.example/ledger', version: '1.4.0+b7' });
  expect(site.json('v0.1/servers/index.json')).toEqual({ servers: [latest], metadata: { count: 1 } });
});

test('a version or a name that cannot be a file is reported, and stays in the list', async () => {
  const versions = [
    '..',
    '../../../../../../out',
    'index.json',
    'INDEX.HTML',
    'con',
    'a:b',
    'a\\b',
    '1.',
    'v'.repeat(200),
  ];
  const names = ['../..', 'index.json/a', 'com.example/..'];
  const entries = [
    ...versions.map((version) => entry({ version })),
    ...names.map((name) => entry({ official_name: name })),
  ];
  const site = await buildSite(
    '--root',
    makeRegistry(Object.fromEntries(entries.map((value, index) => [`s${index}`, value])), NAMED),
  );
  expect(site.files.filter((file) => file.startsWith('v0.1/'))).toEqual([
    ...versions.flatMap((_, index) =>
      ['index.json', 'latest'].map((file) => `v0.1/servers/com.example/s${index}/versions/${file}`),
    ),
    'v0.1/servers/index.json',
  ]);
  expect(site.json('v0.1/servers/index.json').servers).toHaveLength(entries.length);
  expect(site.stderr.match(/cannot be a (file|folder)'s name/g)).toHaveLength(entries.length);
});

test('Cloudflare gets rewrites and headers, with and without the base path', async () => {
  const site = await buildSite(
    '--root',
    makeRegistry({ ledger: entry() }),
    '--host',
    'cloudflare',
    '--base-path',
    '/mcp',
  );
  const rules = site.read('_redirects').split('\n');
  expect(rules).toContain('/mcp/v0.1/servers /v0.1/servers/index.json 200');
  expect(rules).toContain('/v0/servers/:name/versions /v0.1/servers/:name/versions/index.json 200');
  expect(rules.at(-2)).toBe('/mcp/* /:splat 200');
  expect(site.read('_headers')).toContain(
    '/mcp/v0.1/*\n  Content-Type: application/json\n  Access-Control-Allow-Origin: *\n',
  );
});

test("a site over its host's limits is warned of", () => {
  const within = { files: 20_000, bytes: 1e9, largest: { path: 'catalog.json', bytes: 25 * 2 ** 20 } };
  const over = { files: 20_001, bytes: 1e9 + 1, largest: { path: 'catalog.json', bytes: 25 * 2 ** 20 + 1 } };
  expect(Object.values(HOSTS).flatMap((host) => host.limitsPassed(within))).toEqual([]);
  expect(HOSTS['github-pages'].limitsPassed(over)).toEqual([expect.stringContaining('1,001 MB')]);
  expect(HOSTS.cloudflare.limitsPassed(over)).toEqual([
    expect.stringContaining('20,001 files'),
    expect.stringContaining('catalog.json takes 26 MiB'),
  ]);
});
