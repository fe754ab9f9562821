import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { beforeAll, describe, expect, test } from 'vitest';
import { roster } from '../../support/cli.ts';
import { entry, TAXONOMY, writeTree } from '../../support/registry.ts';
import { startServe } from '../../support/serve.ts';
import { eventually, launch, open, violations } from './browser.ts';

const MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script> & <b>bold</b>';
const npm = { type: 'npm', package: '@example/server', version: '1.0.0' };
const SERVERS = {
  ...Object.fromEntries(
    Array.from({ length: 60 }, (_, n) => [
      `spare-${10 + n}`,
      entry({ name: `Spare ${n}`, description: 'Fills the list.' }),
    ]),
  ),
  ledger: entry({
    safety_level: 'high',
    auth: { type: 'bearer' },
    replaces: ['books'],
    tags: ['accounting'],
    homepage: `https://example.com/${'long'.repeat(30)}`,
    inputs: { LEDGER_TOKEN: { secret: true, description: 'A personal token.' } },
    sources: [
      { type: 'remote', url: 'https://ledger.example/mcp', headers: { Authorization: 'Bearer ${LEDGER_TOKEN}' } },
    ],
    tools: {
      reconcile: { description: 'Matches entries.', safety_level: 'restricted', input_schema: 'schemas/in.json' },
    },
  }),
  audit: entry({ name: 'Audit', description: 'Checks the ledger.', status: 'deprecated', safety_level: 'medium' }),
  builder: entry({
    name: 'B'.repeat(80),
    description: 'Builds.',
    domain: 'code',
    status: 'experimental',
    sources: [{ ...npm, architecture: 'linux-amd64' }],
  }),
  markup: entry({ name: '<i>Markup</i>', description: MARKUP, domain: 'code', safety_level: 'restricted' }),
};

const folder = mkdtempSync(join(tmpdir(), 'roster tést-'));
const urls = { disk: pathToFileURL(join(folder, 'site/index.html')).href };
const shared = {};
const visit = (path, options) => open(shared.browser, urls.serve + path, options);
const ids = (page) => page.locator('#results .title code').allTextContents();
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

beforeAll(async () => {
  mkdirSync(join(folder, 'registry'));
  writeTree(folder, {
    'domains_taxonomy.json': TAXONOMY,
    'schemas/in.json': { type: 'object', properties: { month: { type: 'string', description: 'Which month.' } } },
    ...Object.fromEntries(Object.entries(SERVERS).map(([id, value]) => [`registry/servers/${id}/server.yaml`, value])),
  });
  expect(await roster(['site', '--out', 'site', '--base-path', '/mcp'], { cwd: folder })).toMatchObject({ code: 0 });
  const files = new Hono().use(
    serveStatic({ root: join(folder, 'site'), rewriteRequestPath: (path) => path.replace('/mcp', '') }),
  );
  const host = await new Promise((resolve) => {
    const server = serve({ fetch: files.fetch, hostname: '127.0.0.1', port: 0 }, () => resolve(server));
  });
  const served = await startServe(['--root', folder, '--base-path', '/mcp']);
  Object.assign(urls, { serve: served.url, static: `http://127.0.0.1:${host.address().port}/mcp/` });
  const stop = async () => {
    await shared.browser?.close();
    await served.stop();
    host.close();
    rmSync(folder, { recursive: true });
  };
  shared.browser = await launch().catch((error) => stop().then(() => Promise.reject(error)));
  return stop;
});

describe.each(['static', 'serve', 'disk'])('from %s', (where) => {
  test('search, filter, open a server and copy a config', async () => {
    const page = await open(shared.browser, urls[where]);
    await page.getByRole('searchbox').pressSequentially('ledgr');
    await eventually(() => ids(page)).toEqual(['ledger', 'audit']);
    await page.locator('#safety summary').click();
    await page.getByRole('checkbox', { name: 'High risk' }).check();
    await page.keyboard.press('Escape');
    await eventually(() => ids(page)).toEqual(['ledger']);
    expect(new URL(page.url()).search).toBe('?q=ledgr&safety=high');

    await page.getByRole('link', { name: 'Ledger' }).click();
    await page.getByRole('tab', { name: 'VS Code' }).click();
    await page.getByRole('button', { name: 'Copy' }).first().click();
    await page.getByRole('button', { name: 'Copied' }).waitFor();
    expect(JSON.parse(await clipboard(page)).servers.ledger).toMatchObject({
      type: 'http',
      url: 'https://ledger.example/mcp',
    });

    await page.goBack();
    await eventually(() => ids(page)).toEqual(['ledger']);
    expect(await page.getByRole('searchbox').inputValue()).toBe('ledgr');
  });

  test('markup in a description stays text', async () => {
    const page = await open(shared.browser, urls[where]);
    const isText = async () => {
      expect(await page.getByText(MARKUP, { exact: true }).count()).toBe(1);
      expect(await page.locator('main :is(img, script, i), main p b').count()).toBe(0);
    };
    await isText();
    await page.getByRole('searchbox').fill('markup');
    await eventually(() => ids(page)).toEqual(['markup']);
    await isText();
    await page.getByRole('link', { name: '<i>Markup</i>' }).click();
    await page.getByRole('heading', { level: 1, name: '<i>Markup</i>' }).waitFor();
    await isText();
  });
});

test('the list loads no index until it is searched, and never the catalog', async () => {
  const page = await visit('');
  await page.getByRole('link', { name: 'Next' }).click();
  await page.getByText('Page 2 of 2').waitFor();
  expect(page.requested.filter((url) => /search-|\.json/.test(url))).toEqual([]);
  await page.getByRole('searchbox').fill('reconcile');
  await eventually(() => ids(page)).toEqual(['ledger']);
  expect(page.requested.filter((url) => url.includes('.json'))).toEqual([]);
  await page.getByRole('link', { name: 'Ledger' }).click();
  await page.waitForURL(`${urls.serve}servers/ledger/`);
});

test.each(['ledger', 'books', 'accounting', 'code', 'spare 5'])('"%s" ranks as in the terminal', async (words) => {
  const { results } = (await roster(['search', words, '--format', 'json', '--root', folder])).json();
  expect(results.length).toBeGreaterThan(0);
  const page = await visit(`?${new URLSearchParams({ q: words })}`);
  await eventually(() => ids(page)).toEqual(results.map(({ id }) => id));
});

test.each([
  ['domain=code', ['builder', 'markup']],
  ['status=deprecated', ['audit']],
  ['safety=restricted', ['markup']],
  ['auth=bearer', ['ledger']],
  ['domain=code&platform=darwin-arm64', ['markup']],
  ['domain=constructor', []],
])('?%s filters the list and sets the controls', async (query, expected) => {
  const page = await visit(`?${query}`);
  await eventually(() => ids(page)).toEqual(expected);
  for (const [name, value] of new URLSearchParams(query))
    expect(await page.locator(`#${name} :checked`).inputValue()).toBe(value);
});

test('the chart filters, results page, and an empty result offers a way back', async () => {
  const page = await visit('');
  const count = () => page.locator('#count').textContent();
  await page.getByRole('link', { name: 'Finance 60 low risk, 1 medium risk, 1 high risk 62' }).click();
  await eventually(count).toBe('62 servers');
  await page.getByRole('link', { name: 'Next' }).click();
  await eventually(() => ids(page)).toHaveLength(12);
  expect(new URL(page.url()).search).toBe('?domain=finance&page=2');
  await page.getByRole('searchbox').fill('zzzzzz');
  await page.getByRole('link', { name: 'Show all servers' }).click();
  await eventually(count).toBe('64 servers');
  expect(page.url()).toBe(urls.serve);
  await page.goBack();
  await eventually(count).toBe('0 servers');
});

test('a search index that fails to load is reported, and tried again', async () => {
  const page = await visit('', { expected: /importScripts|Failed to load/ });
  await page.context().route(/\/search-index\.js/, (route) => route.abort());
  await page.getByRole('searchbox').fill('audit');
  await page.getByText('The search index did not load').waitFor();
  await page.context().unrouteAll();
  await page.getByRole('link', { name: 'Try again' }).click();
  await eventually(() => ids(page)).toEqual(['audit']);
});

test('the keyboard alone finds a server and copies its config', async () => {
  const page = await visit('');
  const tabTo = async (locator) => {
    for (let presses = 0; !(await locator.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(20);
      await page.keyboard.press('Tab');
    }
  };
  await page.keyboard.type('/books');
  await eventually(() => ids(page)).toEqual(['ledger']);
  await tabTo(page.getByRole('link', { name: 'Ledger' }));
  await page.keyboard.press('Enter');
  await tabTo(page.getByRole('tab', { selected: true }));
  await page.keyboard.press('ArrowRight');
  await tabTo(page.getByRole('button', { name: 'Copy' }).first());
  await page.keyboard.press('Enter');
  await eventually(() => clipboard(page)).toContain(`"${urls.serve}catalog.json"`);

  await page.goto(`${urls.serve}servers/audit/`);
  expect(await page.getByRole('tab', { selected: true }).textContent()).toBe('Claude Desktop');
});

test('without the clipboard, the config is selected instead', async () => {
  const page = await visit('servers/audit/');
  await page.evaluate(() => Object.defineProperty(navigator, 'clipboard', { value: undefined }));
  await page.getByRole('button', { name: 'Copy' }).first().click();
  await eventually(() => page.evaluate(() => String(getSelection()))).toContain('"mcpServers"');
});

test('without JavaScript, a former id leads to a page that shows every config and parameter', async () => {
  const page = await visit('servers/books/', { javaScriptEnabled: false });
  await page.waitForURL(`${urls.serve}servers/ledger/index.html`);
  expect(await page.locator('.config:visible').count()).toBe(11);
  expect(await page.getByText('Which month.').isVisible()).toBe(true);
  expect(await page.locator('button:visible').count()).toBe(0);
});

describe.each([
  ['light', 1280],
  ['dark', 320],
])('%s, %i wide', (colorScheme, width) => {
  test.each([
    '',
    '?q=zzzzzz&domain=code',
    'servers/ledger/',
    'servers/audit/',
    'servers/builder/',
    'connect/',
    'no/such/page',
  ])('/%s fits the screen and has no axe finding', async (path) => {
    const expected = path.startsWith('no/') ? /status of 404/ : undefined;
    const page = await visit(path, { colorScheme, viewport: { width, height: 800 }, expected });
    await page.locator('[aria-busy]').waitFor({ state: 'detached' });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    expect(await violations(page)).toEqual([]);
  });
});
