import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { idOf, readTarget } from '../../../scripts/features/add/target.ts';
import { validate } from '../../../scripts/index.ts';
import { CLI, roster, startInProcess } from '../../support/cli.ts';
import { deadOrigin, packument, pages, pythonProject } from '../../support/indexes.ts';
import { makeRegistry, readFile, scratch } from '../../support/registry.ts';
import { everything, httpServer, upstream } from '../../support/upstream.ts';

const FILE = 'registry/servers/tides/server.yaml';
const RATING = ['--domain', 'code', '--safety-level', 'low'];
const BASICS = [...RATING, '--description', 'Tells the tides.'];

/** Runs `add` in a new registry. What it wrote must have no errors, and a failure must leave nothing. */
async function add(args, files) {
  const root = makeRegistry({}, files);
  const run = await roster(['add', ...args, '--root', root], { env: { ROSTER_HOME: scratch() } });
  if (run.code !== 0) {
    expect(readdirSync(join(root, 'registry'))).not.toContain('servers');
    return run;
  }
  expect(validate({ root }).diagnostics).toEqual([]);
  const entry = parse(readFile(root, FILE));
  return { ...run, entry, source: entry.sources[0] };
}

async function addNpm(versions, spec = 'tides', flags = BASICS, files = {}) {
  const { origin } = await pages({ '/tides': typeof versions === 'number' ? versions : packument(versions) });
  return add([`npm:${spec}`, '--index', origin, ...flags], files);
}

async function addPython(versions, spec = 'tides', flags = BASICS) {
  const { origin } = await pages(pythonProject('tides', versions));
  return add([`pypi:${spec}`, '--index', `${origin}/simple`, ...flags]);
}

test.each([
  ['npm:@modelcontextprotocol/server-memory', 'memory'],
  ['npm:@acme/mcp@1.0.0', 'acme'],
  ['pypi:MCP_Server_Tide_Tables[all]', 'tide-tables'],
  ['image:images.example.com/acme/mcp-server:1.0', 'acme'],
  ['https://mcp.tides.example/v1/mcp', 'tides'],
])('%s gets the id %s', (text, id) => {
  expect(idOf(readTarget(text))).toBe(id);
});

test.each([
  [['pip:tides'], 'give npm:NAME, pypi:NAME, image:REF, a URL'],
  [['npm:Not A Package'], 'is not a valid npm package'],
  [['image:tides'], 'is not a valid image'],
  [['http://127.0.0.1:1/mcp'], 'add needs --id'],
  [['https://tides.example/${REGION}'], 'the address with --url'],
  [['npm:tides', '--pypi', 'tides'], 'not both'],
  [['tides', '--id', 'other'], 'are for a lookup'],
])('%j is wrong usage', async (args, message) => {
  expect(await add([...args, ...BASICS])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test('pins the newest npm version that is old enough, and learns the rest', async () => {
  const about = {
    description: 'Tells the\n tides.',
    repository: { type: 'git', url: 'git+ssh://git@code.example.com/sea/tides.git' },
    license: 'MIT',
    os: ['darwin'],
  };
  const versions = {
    '1.9.0': {},
    '1.10.0': about,
    '1.11.0': { deprecated: 'leaks' },
    '2.0.0-rc.1': {},
    '2.0.0': { age: 1 },
  };
  const { entry, stderr } = await addNpm(versions, 'tides', RATING);
  expect(entry).toEqual({
    name: 'tides',
    description: 'Tells the tides.',
    domain: 'code',
    status: 'experimental',
    safety_level: 'low',
    repository: 'https://code.example.com/sea/tides',
    license: 'MIT',
    sources: [
      {
        type: 'npm',
        package: 'tides',
        version: '1.10.0',
        index: expect.stringContaining('127.0.0.1'),
        architecture: ['darwin-amd64', 'darwin-arm64'],
      },
    ],
  });
  expect(stderr).toContain('Passed over a newer version: 2.0.0 is 1 day old, and the minimum age is 3 days.');
});

const AGES = { '1.0.0': {}, '1.1.0': { age: 20 }, '2.0.0': { age: 5 }, '2.1.0': { age: 0 } };

test.each([
  ['tides', ['--min-age', '0'], '2.1.0'],
  ['tides', [], '1.1.0'],
  ['tides@~1.0', [], '1.0.0'],
  ['tides@2.1.0', [], '2.1.0'],
])('with a minimum age of 10 days in the settings, %s %j pins %s', async (spec, flags, version) => {
  const settings = { 'registry/config.yaml': { updates: { min_age_days: 10 } } };
  expect((await addNpm(AGES, spec, [...BASICS, ...flags], settings)).source.version).toBe(version);
});

const TWO = { '1.0.0': { bin: { serve: 'a.js', admin: 'b.js' } } };

test.each([
  ['an unknown name', 404, 1, /tides was not found: .*HTTP 404\n.*check its spelling/],
  ['an index that is down', 503, 1, /its index did not answer: .*HTTP 503\n.*--npm NAME@VERSION/],
  ['an index that wants credentials', 401, 1, /its index wants credentials/],
  ['only a young version', { '1.0.0': { age: 0 } }, 1, /no version of tides is old enough.*\n.*--min-age 0/],
  ['a deprecated package', { '1.0.0': { deprecated: 'use waves' } }, 1, /deprecated: use waves\n.*npm:tides@1.0.0/],
  ['no executable', { '1.0.0': { bin: undefined } }, 1, /tides 1.0.0 has no executable/],
  ['two executables', TWO, 2, /tides 1.0.0 has the executables serve and admin\n.*--bin NAME/],
])('says so for %s', async (_, versions, code, message) => {
  expect(await addNpm(versions)).toMatchObject({ code, stderr: expect.stringMatching(message) });
});

test('never guesses a safety level', async () => {
  const run = await addNpm({ '1.0.0': { description: 'Tides.' } }, 'tides', ['--domain', 'code']);
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('add needs --safety-level\n') });
});

test("leaves out what would not pass of a publisher's text, and lets flags win", async () => {
  const manifest = { description: 'Theirs.', repository: 'sea/tides', homepage: 'soon', license: 'M\u200BIT' };
  const { entry, stderr } = await addNpm({ '1.0.0': manifest });
  expect(entry).toMatchObject({ description: 'Tells the tides.', repository: 'https://github.com/sea/tides' });
  expect([entry.homepage, entry.license]).toEqual([undefined, undefined]);
  expect(stderr).toMatch(/homepage was left out: .*\n.*license was left out/);
});

test('learns a Python package from its wheel', async () => {
  const metadata =
    'Summary: Tides.\nLicense-Expression: MIT\nProject-URL: Source, https://code.example.com/sea/tides\n';
  const wheel = { metadata, scripts: ['tide-server'], tag: 'py3-none-win_amd64' };
  const { entry } = await addPython(
    { '1.9': {}, '1.10': wheel, '1.11': { yanked: true }, '2.0b1': {} },
    'tides',
    RATING,
  );
  expect(entry).toMatchObject({
    description: 'Tides.',
    license: 'MIT',
    repository: 'https://code.example.com/sea/tides',
    sources: [{ type: 'pypi', version: '1.10', bin: 'tide-server', architecture: ['windows-amd64'] }],
  });
  expect((await addPython({ '1.9': {}, '2.0': {} }, 'tides<2')).source.version).toBe('1.9');
});

test('--bin chooses among the executables that there are', async () => {
  const versions = { '1.0': { scripts: ['serve', 'admin'] } };
  expect((await addPython(versions, 'tides', [...BASICS, '--bin', 'serve'])).source.bin).toBe('serve');
  expect((await addPython(versions, 'tides', [...BASICS, '--bin', 'srve'])).stderr).toContain('it has serve and admin');
});

test('on a terminal, asks only for the rest', async () => {
  const { origin } = await pages(
    pythonProject('tides', { '1.0': { scripts: ['serve', 'admin'], metadata: 'Summary: Tides.\n' } }),
  );
  const root = makeRegistry();
  const running = startInProcess(['add', 'pypi:tides', '--index', `${origin}/simple`, '--root', root]);
  Object.assign(running.io.stdin, { isTTY: true, setRawMode() {} });
  Object.assign(running.io.stderr, { isTTY: true, columns: 120, rows: 40 });
  const dialogue = { 'Which executable': '', called: '', domain: '', risky: '', variables: 'TIDES_TOKEN' };
  for (const [question, answer] of Object.entries(dialogue)) {
    await expect.poll(() => running.stderr, { timeout: 30_000, interval: 10 }).toContain(question);
    running.io.stdin.write(`${answer}\r`);
  }
  expect(await running.ended).toBe(0);
  expect(parse(readFile(root, FILE))).toMatchObject({
    description: 'Tides.',
    inputs: { TIDES_TOKEN: { secret: true } },
    sources: [{ bin: 'serve' }],
  });
});

const addUrl = (url, ...flags) => add([url, '--id', 'tides', ...BASICS, ...flags]);

test('learns the transport of an open server, whatever its address suggests', async () => {
  const { origin } = await upstream();
  const { entry } = await addUrl(`${origin}/sse`);
  expect([entry.auth, entry.sources]).toEqual([{ type: 'none' }, [{ type: 'remote', url: `${origin}/sse` }]]);
  const { url } = await everything({ transport: 'sse' });
  expect((await addUrl(url.replace('/sse', '/SSE'))).source.transport).toBe('sse');
});

const refusing = (challenge) =>
  httpServer((_, response) => response.writeHead(401, challenge && { 'www-authenticate': challenge }).end());

test('learns which credentials a server wants, and asks when it does not say', async () => {
  const signIn = await refusing('Bearer resource_metadata="http://127.0.0.1/resource"');
  expect((await addUrl(signIn.url)).entry.auth).toEqual({ type: 'oauth' });
  const { source } = await addUrl((await refusing('Bearer')).url);
  expect(source.headers).toEqual({ Authorization: 'Bearer ${TIDES_TOKEN}' });
  const silent = await refusing();
  expect(await addUrl(silent.url)).toMatchObject({ code: 2, stderr: expect.stringContaining('add needs --auth') });
  expect((await addUrl(silent.url, '--header', 'X-Key: ${TIDES_KEY}')).code).toBe(0);
});

test('refuses an address with no MCP server', async () => {
  const site = await pages({ '/': '<html></html>' });
  expect((await addUrl(`${site.origin}/`)).stderr).toMatch(/no MCP server answers at .*text\/html/);
  expect((await addUrl(`${await deadOrigin()}/mcp?key=hush`)).stderr).toMatch(
    /answers at \S+\/mcp: the connection failed/,
  );
});

test.skipIf(process.platform === 'win32')('a full disk leaves no folder that would take the id', () => {
  const root = makeRegistry();
  const args = [process.execPath, CLI, 'add', 'tides', ...BASICS, '--root', root];
  const { stderr } = spawnSync('sh', ['-c', 'ulimit -f 0; exec "$@"', 'sh', ...args], { encoding: 'utf8' });
  expect(stderr).toContain('cannot write');
  expect(readdirSync(join(root, 'registry'))).toEqual([]);
});
