import { expect, onTestFinished, test } from 'vitest';
import { roster } from '../../support/cli.ts';
import { entry, makeRegistry } from '../../support/registry.ts';
import { allPages, startServe } from '../../support/serve.ts';
import { buildSite } from './build.ts';

const OFFICIAL = 'io.modelcontextprotocol.registry/official';
const SERVERS = {
  ledger: entry({ version: '2.0.0+b7', replaces: ['books'] }),
  wiki: entry({ official_name: 'org.Example/Wiki', status: 'deprecated', version: 'a/b c' }),
  constructor: entry(),
  old: entry({ status: 'archived' }),
  planned: entry({ status: 'stub', sources: undefined }),
};

async function serve(servers, ...args) {
  const root = makeRegistry(servers, { 'registry/config.yaml': { namespace: 'com.example' } });
  const served = await startServe(['--root', root, ...args]);
  onTestFinished(served.stop);
  const get = (path, options) => fetch(new URL(path, served.url), { redirect: 'manual', ...options });
  const json = async (path) => (await get(path)).json();
  const names = async (query) => (await json(`v0.1/servers?${query}`)).servers.map(({ server }) => server.name);
  return { ...served, root, get, json, names };
}

test('it serves what `site` writes, on loopback, and stops cleanly', async () => {
  const { url, get, root, stop } = await serve(SERVERS, '--base-path', '/tools/mcp');
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/tools\/mcp\/$/);
  const site = await buildSite('--root', root, '--base-path', '/tools/mcp');
  // The connect page says what its host can do.
  for (const file of site.files.filter((name) => !/^(\.|connect\/)/.test(name))) {
    const response = await get(file.replace(/index\.html$/, ''));
    expect([response.status, (await response.text()).trim()], file).toEqual([200, site.read(file).trim()]);
  }
  expect(await stop()).toBe(0);
});

test('pages have types, a policy, validators, redirects and a 404', async () => {
  const { get } = await serve(SERVERS, '--base-path', 'mcp');
  const page = await get('servers/ledger/');
  expect(page.headers.get('content-type')).toBe('text/html; charset=utf-8');
  expect(page.headers.get('content-security-policy')).toContain("default-src 'self'");
  expect((await get('assets/site.css')).headers.get('content-type')).toContain('text/css');
  expect((await get('servers/ledger/', { headers: { 'If-None-Match': page.headers.get('etag') } })).status).toBe(304);

  for (const [from, to] of [
    ['/', '/mcp/'],
    ['/mcp?q=a', '/mcp/?q=a'],
    ['servers/ledger', '/mcp/servers/ledger/'],
  ]) {
    expect((await get(from)).headers.get('location')).toBe(to);
  }
  for (const path of ['servers/nothing/', 'servers/__proto__/', 'assets/..%2F..%2Fpackage.json', '%']) {
    const response = await get(path);
    expect([response.status, await response.text()]).toEqual([404, expect.stringContaining('Page not found')]);
  }
  expect((await get('/v0.1/servers')).status).toBe(404);
  expect((await get('/mcpx/')).status).toBe(404);
});

test('the list pages, searches and filters', async () => {
  const { url, names } = await serve(SERVERS);
  const listed = ['com.example/constructor', 'com.example/ledger', 'com.example/planned', 'org.Example/Wiki'];
  for (const limit of [1, 2, 3, 4, 5000]) {
    const pages = await allPages(url, { limit });
    expect(pages.flatMap((page) => page.servers.map(({ server }) => server.name))).toEqual(listed);
    expect(pages.map((page) => page.metadata.count)).toEqual(pages.map((page) => page.servers.length));
    expect(pages).toHaveLength(Math.ceil(listed.length / limit));
  }
  expect(await allPages(url, { limit: 1, search: 'COM.example' })).toHaveLength(3);
  expect(await names('search=wIKi')).toEqual(['org.Example/Wiki']);
  expect(await names('search=.*')).toEqual([]);
  expect(await names('version=latest&cursor=&search=')).toEqual(listed);
  expect(await names('version=2.0.0%2Bb7')).toEqual(['com.example/ledger']);
  expect(await names('include_deleted=true')).toContain('com.example/old');
  expect(await names('updated_since=2026-01-31T12:00:00%2B01:00')).toHaveLength(5);
});

test('one server is found by name, former id and version', async () => {
  const { json } = await serve(SERVERS);
  const ledger = await json('v0.1/servers/com.example%2Fledger/versions/latest');
  expect(ledger).toMatchObject({
    server: { version: '2.0.0+b7' },
    _meta: { [OFFICIAL]: { status: 'active', isLatest: true } },
  });
  for (const path of [
    'v0.1/servers/com.example%2fledger/versions/2.0.0%2Bb7',
    'v0.1/servers/com.example/ledger/versions/latest',
    'v0.1/servers/com.example%2Fbooks/versions/latest',
    'v0/servers/com.example%2Fledger/versions/latest',
  ]) {
    expect(await json(path), path).toEqual(ledger);
  }
  expect(await json('v0.1/servers/com.example%2Fledger/versions')).toEqual({
    servers: [ledger],
    metadata: { count: 1 },
  });
  expect((await json('v0.1/servers/org.Example%2FWiki/versions/a%2Fb%20c'))._meta[OFFICIAL].status).toBe('deprecated');
  expect(
    (await json('v0.1/servers/com.example%2Fold/versions/latest?include_deleted=true'))._meta[OFFICIAL].status,
  ).toBe('deleted');
});

test('errors are JSON, and every answer allows other origins', async () => {
  const { get } = await serve(SERVERS);
  const queries = [
    'limit=0',
    'limit=-1',
    'limit=ten',
    'cursor=nonsense',
    'updated_since=2026',
    'include_deleted=maybe',
  ];
  for (const [path, status, method] of [
    ...queries.map((query) => [`servers?${query}`, 400]),
    ['servers/%E0/versions', 400],
    ['servers/com.example%2Fnothing/versions', 404],
    ['servers/com.example%2Fold/versions/latest', 404],
    ['servers/com.example%2Fledger/versions/9', 404],
    ['servers/constructor/versions', 404],
    ['nothing', 404],
    ['publish', 405, 'POST'],
  ]) {
    const response = await get(`v0.1/${path}`, { method });
    expect([response.status, await response.json()], path).toEqual([status, { error: expect.any(String) }]);
    expect(response.headers.get('access-control-allow-origin')).toBe('*');
  }
  const preflight = await get('v0.1/servers', { method: 'OPTIONS' });
  expect(preflight.status).toBe(204);
  expect(preflight.headers.get('access-control-allow-methods')).toBe('GET, OPTIONS');
  expect(preflight.headers.get('access-control-allow-headers')).toBe('Authorization, Content-Type');
  expect((await get('v0.1/servers', { method: 'HEAD' })).status).toBe(200);
});

test('a name that two entries come to is listed once, for the one that states it, with a warning', async () => {
  const { json, stop, stderr } = await serve({
    ledger: entry(),
    other: entry({ official_name: 'com.example/ledger', version: '7.0.0' }),
  });
  expect((await json('v0.1/servers')).servers).toMatchObject([{ server: { version: '7.0.0' } }]);
  await stop();
  expect(stderr()).toContain('ledger is not in the registry API');
});

test('a port in use is an error that names the way out', async () => {
  const { url, root } = await serve({});
  const { code, stderr } = await roster(['serve', '--root', root, '--port', new URL(url).port]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('--port 0')]);
});
