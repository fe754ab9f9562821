// What a reviewer does on the site, served by real nginx under a base path.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { roster } from '../../support/cli.ts';
import { entry, TAXONOMY, writeTree } from '../../support/registry.ts';
import { eventually, INTRANET_HOST, launch, open, violations } from './browser.ts';
import { startNginx } from './nginx.ts';

const objectOf = (properties, ...required) => ({ type: 'object', properties, required });
const nested = (levels) =>
  objectOf(levels === 0 ? { leaf: { description: 'At the bottom.' } } : { in: nested(levels - 1) });
const SCHEMA = objectOf({
  parent: { oneOf: ['page', 'table'].map((kind) => objectOf({ type: { const: kind } }, 'type')) },
  age: { anyOf: [{ enum: ['day', 'week'] }, { type: 'string', pattern: '^[0-9]+d$' }] },
  grid: { type: 'array', items: { type: 'array', items: objectOf({ cell: {} }) } },
  labels: { type: 'object', additionalProperties: objectOf({ colour: {} }) },
  range: { type: 'array', prefixItems: [objectOf({ start: {} })] },
  deep: nested(4),
});
const SPARE_TOOLS = Array.from({ length: 6 }, (_, n) => [`peek_${n}`, { description: 'Looks.', effect: 'read-only' }]);
const none = { type: 'none' };
const SERVERS = {
  store: entry({
    name: 'Store',
    description: 'Queries PostgreSQL.',
    safety_level: 'high',
    auth: none,
    owners: ['@acme/Data'],
    replaces: ['depot'],
    sources: [{ type: 'npm', package: '@example/store', version: '1.0.0' }],
    tool_access: { deny: ['wipe'] },
    tools: {
      insert: {
        description: 'Adds a record, e.g. Invoice. More follows.',
        effect: 'writes',
        input_schema: 'schemas/in.json',
      },
      truncate: { description: 'Empties a table.', effect: 'destructive' },
      wipe: { description: 'Erases everything.', effect: 'destructive' },
      ...Object.fromEntries(SPARE_TOOLS),
    },
  }),
  vault: entry({ name: 'כספת Vault שלנו', description: 'Keeps keys.', safety_level: 'restricted', auth: none }),
  mail: entry({ name: 'Mail', description: 'Sends letters.', safety_level: 'high', auth: { type: 'oauth' } }),
  clock: entry({
    name: 'Clock',
    description: 'Tells the time.',
    auth: none,
    status: 'deprecated',
    replaced_by: 'mail',
  }),
};

const folder = mkdtempSync(join(tmpdir(), 'roster-review-'));
const shared = {};
const visit = (path, options) => open(shared.browser, shared.url + path, options);
const ids = (page) => page.locator('#results .title code').allTextContents();

async function publish(servers) {
  const files = Object.entries(servers).map(([id, value]) => [`registry/servers/${id}/server.yaml`, value]);
  writeTree(folder, { 'domains_taxonomy.json': TAXONOMY, 'schemas/in.json': SCHEMA, ...Object.fromEntries(files) });
  const result = await roster(['site', '--out', 'site', '--host', 'nginx', '--base-path', '/a.b/mcp'], { cwd: folder });
  expect(result.code, result.stderr).toBe(0);
}

beforeAll(async () => {
  mkdirSync(join(folder, 'nginx'));
  await publish(SERVERS);
  shared.browser = await launch();
  const nginx = await startNginx(join(folder, 'site'), join(folder, 'nginx'));
  shared.url = `${nginx.origin}/a.b/mcp/`;
  return async () => {
    nginx.stop();
    await shared.browser.close();
    rmSync(folder, { recursive: true });
  };
});

test('a filter takes several values, which the address keeps', async () => {
  const page = await visit('');
  for (const [filter, label] of [
    ['safety', 'High risk'],
    ['safety', 'Restricted'],
    ['auth', 'No sign-in'],
  ]) {
    const box = page.getByRole('checkbox', { name: label });
    if (!(await box.isVisible())) await page.locator(`#${filter} summary`).click();
    await box.check();
  }
  await eventually(() => ids(page)).toEqual(['store', 'vault']);
  expect(new URL(page.url()).search).toBe('?safety=high&safety=restricted&auth=none');
  expect(await violations(page)).toEqual([]);
  await page.reload();
  await eventually(() => ids(page)).toEqual(['store', 'vault']);
  expect(await page.locator('#safety summary').textContent()).toBe('Safety (2)');
});

test.each([
  ['effect=destructive', ['store']],
  ['effect=unknown', ['clock', 'mail', 'vault']],
  ['owner=@acme/data', ['store']],
  ['owner=not-stated&safety=high', ['mail']],
  ['q=something+for+Postgres', ['store']],
  ['q=mial', ['mail']],
  ['in=tools&effect=destructive&effect=writes&owner=@acme/data', ['store.insert', 'store.truncate', 'store.wipe']],
])('?%s lists %j', async (query, expected) => {
  const page = await visit(`?${query}`);
  await eventually(() => ids(page)).toEqual(expected);
});

test('a tool is found by what it does, and its link unfolds it', async () => {
  const page = await visit('');
  await page.getByRole('radio', { name: 'Tools' }).check();
  await page.getByRole('searchbox').fill('erases');
  await eventually(() => ids(page)).toEqual(['store.wipe']);
  expect(await page.locator('#results .badge').allTextContents()).toEqual(['Destructive', 'Blocked']);
  expect(await violations(page)).toEqual([]);
  await page.locator('#results a').click();
  await page.locator('#tool-wipe[open]').waitFor();
});

test("a server's page marks each tool's effect, sums it up in a whole sentence, and names a successor", async () => {
  const page = await visit('servers/store/');
  const badges = (tool) => page.locator(`#tool-${tool} > summary .badge`).allTextContents();
  expect(await Promise.all(['peek_0', 'insert', 'truncate', 'wipe'].map(badges))).toEqual([
    ['Read-only'],
    ['Writes'],
    ['Destructive'],
    ['Destructive', 'Blocked'],
  ]);
  expect(await page.locator('#tool-insert .gist').textContent()).toBe('Adds a record, e.g. Invoice.');
  await page.goto(`${shared.url}servers/clock/`);
  await page.locator('.warning').getByRole('link', { name: 'Mail' }).click();
  await page.waitForURL('**/servers/mail/');
});

test.each([
  ['light', 1280],
  ['dark', 320],
])('parameters show alternatives and every nested object, and unfold (%s, %i wide)', async (colorScheme, width) => {
  const page = await visit('servers/store/#tool-insert', { colorScheme, viewport: { width, height: 800 } });
  const terms = (name) => page.locator('dt', { has: page.getByText(name, { exact: true }) });
  expect(await terms('parent.type').locator('b').allTextContents()).toEqual(['required', 'required']);
  expect(await terms('age').locator('..').textContent()).toMatch(/Any of 2 alternatives.*"week".*Option 2.*Matches/s);
  for (const name of ['grid[][].cell', 'labels.*.colour', 'range[0].start']) await terms(name).waitFor();
  expect(await page.getByText('At the bottom.').isVisible()).toBe(false);
  const folded = page.locator('.nested:not([open]) > summary');
  while ((await folded.count()) > 0) await folded.first().click();
  await page.getByText('At the bottom.').waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  expect(await violations(page)).toEqual([]);
});

test('a page offers a config for Windows, and the line that follows the whole list', async () => {
  const page = await visit('servers/store/');
  await page.getByRole('tab', { name: 'Claude Desktop' }).click();
  await page.locator('.chosen').getByText('On Windows').click();
  expect(await page.locator('.chosen .windows').innerText()).toContain('%APPDATA%/Claude/claude_desktop_config.json');
  await page.getByText(`mcp-roster sync --catalog ${shared.url}catalog.json`).waitFor();
  expect(await violations(page)).toEqual([]);
});

test('after a republish, a browser that keeps every asset still searches the new list', async () => {
  const page = await visit('');
  const kept = new Map();
  await page.context().route(/\.(js|css|svg)/, async (route) => {
    const url = route.request().url();
    if (!kept.has(url)) kept.set(url, await route.fetch());
    await route.fulfill({ response: kept.get(url) });
  });
  await page.goto(`${shared.url}?q=clock`);
  await eventually(() => page.locator('#results .safety').allTextContents()).toEqual(['Low risk']);
  onTestFinished(() => publish(SERVERS));
  await publish({ ...SERVERS, clock: { ...SERVERS.clock, safety_level: 'restricted' } });
  await page.reload();
  await eventually(() => page.locator('#results .safety').allTextContents()).toEqual(['Restricted']);
  expect([...kept.keys()].filter((url) => !/\?v=[\da-f]{16}/.test(url))).toEqual([]);
});

test.each([
  ['', 'h3'],
  ['servers/vault/', 'h1'],
])('on /%s a right-to-left name with a Latin word reads from the right', async (path, tag) => {
  const page = await visit(path);
  const [first, last] = await page.locator(tag, { hasText: 'Vault' }).evaluate((heading) => {
    const text = document.createTreeWalker(heading, NodeFilter.SHOW_TEXT).nextNode();
    return [0, text.length - 1].map((at) => {
      const range = new Range();
      range.setStart(text, at);
      range.setEnd(text, at + 1);
      return range.getBoundingClientRect().left;
    });
  });
  expect(first).toBeGreaterThan(last);
});

test('a former id leads to the page with its fragment, also from disk', async () => {
  const served = await visit('servers/depot/#tool-wipe');
  await served.waitForURL(`${shared.url}servers/store/#tool-wipe`);
  const onDisk = (id) => `${pathToFileURL(join(folder, 'site/servers', id, 'index.html'))}#tool-wipe`;
  const page = await open(shared.browser, onDisk('depot'));
  await page.waitForURL(onDisk('store'));
  await page.locator('#tool-wipe[open]').waitFor();
});

test.each(['servers/store/', 'connect/'])(
  'on plain http, /%s gives --catalog no address that it refuses',
  async (path) => {
    const page = await open(shared.browser, shared.url.replace('127.0.0.1', INTRANET_HOST) + path, { permissions: [] });
    const code = (await page.locator('.snippet code').allTextContents()).join('\n');
    expect([...new Set(code.match(/[^\s"]+catalog\.json/g))]).toEqual(['/path/to/catalog.json']);
    await page.getByRole('link', { name: 'Download the catalog' }).waitFor();
    expect(await violations(page)).toEqual([]);
  },
);

describe('nginx', () => {
  const ask = async (path, options) => {
    const response = await fetch(new URL(path, shared.url), { redirect: 'manual', ...options });
    const header = (name) => response.headers.get(name);
    const [type] = (header('content-type') ?? '').split(';');
    return {
      status: response.status,
      type,
      origin: header('access-control-allow-origin'),
      header,
      text: await response.text(),
    };
  };
  const JSON_ANSWER = { status: 200, type: 'application/json', origin: '*' };

  test('answers every address on the connect page', async () => {
    const page = await visit('connect/');
    const links = await page.locator('main a').evaluateAll((all) => all.map(({ href }) => href));
    const inSnippets = (await page.locator('.snippet code').allTextContents()).join(' ').match(/http[^\s"]+/g);
    // A client adds the route to the registry's own address.
    const addresses = inSnippets.map((url) => (url.endsWith('.json') ? url : `${url}/v0.1/servers?limit=50`));
    expect([links.length > 3, addresses.length]).toEqual([true, 4]);
    for (const url of [...links, ...addresses]) expect(await ask(url), url).toMatchObject(JSON_ANSWER);
  });

  test.each(['v0.1', 'v0'])('gives each route of /%s as JSON, errors too, and answers a preflight', async (version) => {
    const versions = `${version}/servers/local.mcp-roster%2Fmail/versions`;
    const { server } = JSON.parse((await ask(`${versions}/latest`)).text);
    for (const path of [`${version}/servers`, versions, `${versions}/latest`, `${versions}/${server.version}`]) {
      expect(await ask(path), path).toMatchObject(JSON_ANSWER);
    }
    const missing = await ask(`${versions}/9`);
    expect(missing).toMatchObject({ ...JSON_ANSWER, status: 404 });
    expect(JSON.parse(missing.text)).toEqual({ error: 'Not found' });
    const preflight = await ask(versions, { method: 'OPTIONS' });
    expect([preflight.status, preflight.header('access-control-allow-headers')]).toEqual([
      204,
      'Authorization, Content-Type',
    ]);
  });

  test.each(['no/such/page', 'servers/', 'nginx.conf', '.mcp-roster-site'])(
    'shows the 404 page for /%s',
    async (path) => {
      expect(await ask(path)).toMatchObject({
        status: 404,
        type: 'text/html',
        text: expect.stringContaining('Page not found'),
      });
    },
  );

  test.each(['../mcp', 'servers/store'])('adds the slash to %s', async (path) => {
    const { pathname } = new URL(path, shared.url);
    expect((await ask(`${path}?q=a`)).header('location')).toBe(`${pathname}/?q=a`);
  });
});
