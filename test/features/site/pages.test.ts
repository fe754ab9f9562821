import { join } from 'node:path';
import { expect, test } from 'vitest';
import { planServer } from '../../../scripts/clients/configure.ts';
import { CLIENTS, renderConfig } from '../../../scripts/clients/index.ts';
import { loadRegistryCatalog } from '../../../scripts/index.ts';
import { findServer, withDependencies } from '../../../scripts/model/selection.ts';
import { PROJECT, roster } from '../../support/cli.ts';
import { entry, makeRegistry, readFile, writeTree } from '../../support/registry.ts';
import { buildSite, textOf } from './build.ts';

const ledger = entry({
  auth: { type: 'bearer' },
  replaces: ['books'],
  inputs: { LEDGER_TOKEN: { secret: true, description: 'A personal token.' }, DATA: { default: 'ledger-data' } },
  sources: [
    { type: 'remote', url: 'https://ledger.example/mcp', headers: { Authorization: 'Bearer ${LEDGER_TOKEN}' } },
    { type: 'image', image: 'ghcr.io/example/ledger:1.4.0', volumes: ['${DATA}:/data'], architecture: 'linux-arm64' },
  ],
  tools: { post_entry: { description: 'Posts one entry.', input_schema: 'schemas/post.json' } },
});
const schemas = {
  'schemas/post.json': {
    type: 'object',
    properties: { amount: { type: 'number', description: 'In cents.' } },
    required: ['amount'],
  },
};
const many = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`s${index}`, entry()]));
const configOf = (page, client) => textOf(new RegExp(`id="config-${client}".*?(<pre.*?</pre>)`, 's').exec(page)[1]);

test("a server's page says what it needs, where it runs and what its tools take", async () => {
  const site = await buildSite('--root', makeRegistry({ ledger }, schemas));
  const text = textOf(site.read('servers/ledger/index.html'));
  for (const fact of [
    /A bearer token/,
    /LEDGER_TOKEN\s+required secret\s*A personal token/,
    /Default ledger-data/,
    /ghcr.io\/example\/ledger:1.4.0.*Linux, Arm · macOS, Apple silicon · Windows, Arm/,
    /Mounts\$\{DATA\}:\/data/,
    /post_entry.*amount number required\s*In cents/s,
  ]) {
    expect(text).toMatch(fact);
  }
  expect(site.read('servers/books/index.html')).toContain('content="0; url=../ledger/index.html"');
});

test('each config is the one that `config` prints', async () => {
  const root = makeRegistry({ wiki: entry({ dependencies: { required: ['store'] } }), store: entry() });
  const page = (await buildSite('--root', root)).read('servers/wiki/index.html');
  for (const { id } of CLIENTS) {
    const printed = await roster(['config', 'wiki', '--client', id, '--platform', 'darwin-arm64', '--root', root]);
    expect(configOf(page, id)).toBe(printed.stdout);
  }
});

const panelOf = (page, client) => new RegExp(`id="config-${client}".*?</div>`, 's').exec(page)[0];
const windowsConfigOf = (page, client) =>
  textOf(
    panelOf(page, client)
      .match(/<pre tabindex.*?<\/pre>/gs)
      .at(-1),
  );

test('the Windows config is the one that `config` prints, and is left out where it is the same', async () => {
  const root = makeRegistry({ store: entry({ sources: [{ type: 'npm', package: 'store', version: '1.0.0' }] }) });
  const page = (await buildSite('--root', root)).read('servers/store/index.html');
  for (const { id } of CLIENTS) {
    const printed = await roster(['config', 'store', '--client', id, '--platform', 'windows-amd64', '--root', root]);
    expect(windowsConfigOf(page, id), id).toBe(printed.stdout);
  }
  expect(panelOf(page, 'vscode')).not.toContain('On Windows');
});

const remote = (value) => ({ type: 'remote', url: 'https://store.example/mcp', headers: { 'X-Value': value } });

test.each([
  ['nothing that Windows changes', { sources: [remote('plain')] }],
  ['a secret', { inputs: { KEY: { secret: true } }, sources: [remote('${KEY}')] }],
  ['a list', { inputs: { ZONES: { multiple: true, default: 'a;b:c' } }, sources: [remote('${ZONES}')] }],
  ['the home folder', { sources: [remote('${userHome}')] }],
  ['text that Windows expands', { sources: [remote('%ZONE%')] }],
  ['a dependency', { dependencies: { required: ['other'] }, sources: [remote('plain')] }],
  [
    'a source for Windows before it',
    { sources: [{ ...entry().sources[0], architecture: 'windows-amd64' }, remote('plain')] },
  ],
])('a remote with %s has the Windows config that it would get if it were planned for Windows', async (_, fields) => {
  const root = makeRegistry({ store: entry(fields), other: entry() });
  const page = (await buildSite('--root', root, '--url', 'https://site.example')).read('servers/store/index.html');
  const catalog = loadRegistryCatalog({ root });
  const launcher = { command: ['mcp-roster'], locator: ['--catalog', 'https://site.example/catalog.json'] };
  const planned = withDependencies(catalog, [findServer(catalog, 'store')]).map((server) =>
    planServer(server, { platform: 'windows-amd64', launcher, catalog }),
  );
  for (const client of CLIENTS)
    expect(windowsConfigOf(page, client.id), client.id).toBe(renderConfig(client, planned).text);
});

test.each([
  ['github-pages', false],
  ['cloudflare', true],
  ['nginx', true],
])('the connect page for %s offers Copilot an address only with the headers that it needs', async (host, isOffered) => {
  const page = (await buildSite('--root', makeRegistry({ a: entry() }), '--host', host)).read('connect/index.html');
  expect(page.includes('Registry URL')).toBe(isOffered);
  expect(page).toContain('This host cannot search');
});

test("a launcher names the site's catalog, and no file names this machine", async () => {
  const root = makeRegistry({ ledger }, schemas);
  const site = await buildSite('--root', root, '--url', 'https://example.com/mcp/');
  const { command, args } = JSON.parse(configOf(site.read('servers/ledger/index.html'), 'claude-desktop')).mcpServers
    .ledger;
  expect([command, ...args].join(' ')).toContain(
    'mcp-roster run ledger --catalog https://example.com/mcp/catalog.json',
  );
  expect(site.read('404.html')).toContain('href="/mcp/assets/site.css?v=');
  const paths = [root, PROJECT, process.execPath];
  expect(site.files.filter((file) => paths.some((path) => site.read(file).includes(path)))).toEqual([]);
});

test('a server that cannot be started has no config, and its page says why', async () => {
  const local = entry({ sources: [{ type: 'command', command: './servers/local/start' }] });
  const root = makeRegistry({ old: entry({ status: 'archived' }), local }, { 'servers/local/start': '' });
  const site = await buildSite('--root', root);
  expect(site.read('servers/old/index.html')).toContain('This server is archived');
  expect(site.read('servers/old/index.html')).not.toContain('data-copy');
  expect(site.read('servers/local/index.html')).toContain('There is no config to copy');
});

test('a long chain of dependencies does not put the catalog on every page', async () => {
  const chain = Array.from({ length: 14 }, (_, index) => [
    `s${index}`,
    entry(index > 0 ? { dependencies: { required: [`s${index - 1}`] } } : {}),
  ]);
  const site = await buildSite('--root', makeRegistry(Object.fromEntries(chain)));
  const serversIn = (id) =>
    Object.keys(JSON.parse(configOf(site.read(`servers/${id}/index.html`), 'cursor')).mcpServers);
  expect(serversIn('s2')).toEqual(['s0', 's1', 's2']);
  expect(serversIn('s13')).toEqual(['s13']);
  expect(site.read('servers/s13/index.html')).toContain('leaves out the many servers');
});

test('every link under a base path leads to a file, and every server is reached without a script', async () => {
  const odd = { 'index.html': entry(), constructor: entry(), latest: entry(), assets: entry() };
  const servers = { ...many(101), ...odd, ledger };
  const site = await buildSite('--root', makeRegistry(servers, schemas), '--base-path', 'a/b/');
  const reached = new Set(['index.html', '404.html']);
  for (const file of reached) {
    expect(site.files).toContain(file);
    if (!file.endsWith('.html')) continue;
    for (const [, link] of site.read(file).matchAll(/ (?:href|src)="([^"]*)"/g)) {
      const { href } = new URL(link.replace(/[?#].*/, ''), `https://site.example/a/b/${file}`);
      reached.add(href.replace('https://site.example/a/b/', '').replace(/(?<=^|\/)$/, 'index.html'));
    }
  }
  expect(Object.keys(servers).filter((id) => !reached.has(`servers/${id}/index.html`))).toEqual([]);
  expect(site.read('index.html').match(/href="\.\/servers\//g)).toHaveLength(50);
});

test('text from a published catalog stays text, and only http(s) links are links', async () => {
  const markup = `"'><x-bad onclick=x>\u202E`;
  const root = makeRegistry({ ledger }, schemas);
  const catalog = (await buildSite('--root', root)).json('catalog.json');
  const [server, tool] = [catalog.servers[0], catalog.tools[0]];
  const field = { description: markup, default: markup, example: markup, choices: [markup] };
  Object.assign(catalog, { name: markup, version: markup, domains: [{ id: 'finance', name: markup }] });
  Object.assign(server, { name: markup, description: markup, notes: markup, license: markup, version: markup });
  Object.assign(server, { tags: [markup], owners: [markup], icon: 'https://other.example/icon.png' });
  Object.assign(server, { homepage: `https://example.com/${markup.replace(' ', '/')}` });
  Object.assign(server.inputs.DATA, field);
  server.sources[0].headers.Note = markup;
  Object.assign(tool, {
    name: markup,
    listed_name: markup,
    description: markup,
    external_source: 'javascript:alert(1)',
  });
  tool.input_schema.properties[markup] = { ...field, type: markup };
  catalog.tools.push({ ...tool, id: markup, server: null, listed_name: null, auth_type: markup });
  writeTree(root, { 'catalog.json': catalog });

  const site = await buildSite('--catalog', join(root, 'catalog.json'));
  for (const file of site.files.filter((name) => /\.(html|js)$/.test(name) && !name.startsWith('assets/'))) {
    expect(site.read(file), file).not.toMatch(/<x-bad|\u202E|(href|src)="javascript|src="http/);
  }
  const page = textOf(site.read('servers/ledger/index.html'));
  expect(page).toContain(`"'><x-bad onclick=x>\\u202E`);
  expect(page).toContain('javascript:alert(1)');
  expect(JSON.parse(configOf(site.read('servers/ledger/index.html'), 'cursor')).mcpServers.ledger.headers.Note).toBe(
    markup,
  );
});

test('the catalogs and schemas are beside the pages, and a rebuild is identical', async () => {
  const root = makeRegistry({ ledger, wiki: entry() }, schemas);
  const site = await buildSite('--root', root);
  await roster(['generate', '--root', root]);
  expect(site.read('catalog.json')).toBe(readFile(root, 'generated/catalog.json'));
  expect(site.json('remote-catalog.json')).toMatchObject({
    count: 1,
    servers: [{ id: 'ledger', url: 'https://ledger.example/mcp' }],
  });
  expect(site.json('schemas/server.schema.json')).toEqual(
    JSON.parse(readFile(PROJECT, 'schemas/format/server.schema.json')),
  );

  const again = await buildSite('--catalog', join(site.out, 'catalog.json'));
  expect(again.files.map(again.read)).toEqual(site.files.map(site.read));
});

test('an empty registry has a site that says how to start', async () => {
  const site = await buildSite('--root', makeRegistry());
  expect(site.read('index.html')).toContain('No servers yet');
  expect(site.json('v0.1/servers/index.json')).toEqual({ servers: [], metadata: { count: 0 } });
});

test('tools that belong to no server have pages of their own', async () => {
  const tool = { name: 'Rate', description: 'Gives a rate.', domain: 'finance', status: 'stub', safety_level: 'low' };
  const tools = Array.from({ length: 51 }, (_, index) => ({
    ...tool,
    id: `rates.get_${100 + index}`,
    auth_required: false,
    mcp_server_path: 'servers/rates',
  }));
  const registry = { version: '1.0.0', last_updated: '2026-01-01T00:00:00Z', tools };
  const site = await buildSite('--root', makeRegistry({}, { 'registry/tools_registry.json': registry }));
  expect(site.read('index.html')).toContain('<a href="tools/">51 tools</a>');
  expect(site.read('tools/index.html')).toContain('rates.get_149');
  expect(site.read('tools/2/index.html')).toContain('rates.get_150');
});

test.each([
  [['--base-path', '/a/../b'], 'Give a path'],
  [['--base-path', '/a b'], 'Give a path'],
  [['--base-path', 'https://example.com/a'], 'Give a path'],
  [['--url', 'http://example.com'], 'Give an https address'],
  [['--url', 'https://example.com/?a=b'], 'Give an https address'],
  [['--url', 'https://example.com/a', '--base-path', '/b'], '--url has the path /a'],
])('%j is wrong usage', async (args, message) => {
  const root = makeRegistry();
  const { code, stderr } = await roster(['site', '--out', '_site', ...args], { cwd: root });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
