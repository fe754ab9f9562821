import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { describe, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { entryIn, FLAGS, roundTrip } from '../../formats/support.ts';
import { PROJECT, roster } from '../../support/cli.ts';
import { makeRegistry, readFile, scratch } from '../../support/registry.ts';

const CORPUS = process.env.ROSTER_CORPUS;
if (!CORPUS) throw new Error('set ROSTER_CORPUS to the folder of files from other projects');

// The larger folders are imported, generated and exported several times over.
vi.setConfig({ testTimeout: 600_000 });

const readJson = (...path) => JSON.parse(readFile(...path));
const validate = async (...args) => (await roster(['validate', ...args, '--format', 'json'], { cwd: CORPUS })).json();
const errorsOf = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === 'error');
const namesOf = (refused) => refused.map(({ source }) => source.split(' ')[0]);

const isOfficial = addFormats(new Ajv({ strict: false, allErrors: true })).compile(
  readJson(CORPUS, 'official-api/server.schema.json'),
);

/** Imports into a registry of its own, which then has to validate, generate, and stay as it is on a second import. */
async function importAll(path) {
  const root = makeRegistry();
  const run = () =>
    roster(['import', path, '--root', root, '--add-domains', ...FLAGS, '--format', 'json'], { cwd: CORPUS });
  const first = await run();
  const result = first.json();
  expect(first.code).toBe(result.refused.length > 0 ? 1 : 0);
  expect(await roster(['generate', '--root', root])).toMatchObject({ code: 0 });
  const { servers } = readJson(root, 'generated/catalog.json');
  expect(servers.map(({ id }) => id)).toEqual(result.imported);
  expect((await run()).json()).toMatchObject({ imported: [], refused: result.refused });
  await expectOfficialExport(root, servers);
  return { ...result, root, servers };
}

async function expectOfficialExport(root, servers) {
  const fits = (source) =>
    source.type === 'remote'
      ? source.url.startsWith('https:')
      : !['git', 'command'].includes(source.type) && !source.build;
  const wanted = servers
    .filter(({ sources }) => sources.length === 0 || sources.some(fits))
    .map(({ id }) => `${id}.json`);
  if (wanted.length === 0) return;
  const out = scratch();
  await roster(['export', '--to', 'server-json', '--root', root, '--out', out]);
  expect(readdirSync(out).sort()).toEqual(wanted.sort());
  for (const file of wanted) expect(isOfficial(readJson(out, file)) || isOfficial.errors, file).toBe(true);
}

/** `least` keeps reported losses from excusing everything. */
async function expectRoundTrip(root, format, least) {
  const { refused, pairs } = await roundTrip(root, format);
  expect(refused).toEqual([]);
  for (const { id, before, after } of pairs) expect(after, `${id} through ${format}`).toEqual(before);
  expect(pairs.length, format).toBeGreaterThanOrEqual(least);
}

describe('tools-registry', () => {
  test('has exactly two errors', async () => {
    const report = await validate('--root', 'tools-registry');
    expect(report.counts.tools).toBe(99);
    expect(errorsOf(report)).toMatchObject(
      [10, 27].map((line) => ({ file: 'registry/tools_registry.json', line, rule: 'invalid-value' })),
    );
  });

  test('once corrected, gives 99 tools, types that compile, and an export that validates', async () => {
    const root = scratch();
    cpSync(join(CORPUS, 'tools-registry'), root, { recursive: true });
    const file = join(root, 'registry/tools_registry.json');
    writeFileSync(file, readFile(file).replaceAll('"status": "production"', '"status": "active"'));
    expect((await roster(['generate', '--root', root])).code).toBe(0);
    const { tools } = readJson(root, 'generated/catalog.json');
    expect(tools).toHaveLength(99);
    const tsc = join(PROJECT, 'node_modules/typescript/bin/tsc');
    execFileSync(process.execPath, [tsc, '--strict', '--noEmit', 'generated/types.ts', 'generated/tools.ts'], {
      cwd: root,
    });

    expect((await roster(['export', '--to', 'tools-registry', '--root', root, '--out', file])).code).toBe(0);
    expect((await roster(['generate', '--check', '--root', root])).code).toBe(0);
  });
});

describe('manager', () => {
  const path = 'manager/mcp_server_registry.yml';

  test('has no errors, and warns of old fields', async () => {
    const report = await validate(path);
    expect(report).toMatchObject({ ok: true, counts: { servers: 19 } });
    expect(report.diagnostics.filter(({ rule }) => rule === 'old-fields')).toHaveLength(19);
  });

  test('gives 19 servers when read in place', async () => {
    const text = readFile(CORPUS, path);
    const categories = new Set(Object.values(parse(text).servers).map(({ category }) => category));
    const taxonomy = { version: '1', domains: [...categories].map((id) => ({ id, name: id })) };
    const root = makeRegistry({}, { 'domains_taxonomy.json': taxonomy, 'registry/servers.yml': text });
    expect(await validate('--root', root)).toMatchObject({ ok: true, counts: { servers: 19 } });
  });

  test('imports all 19', async () => {
    const { imported, root } = await importAll(path);
    expect(imported).toHaveLength(19);
    await expectRoundTrip(root, 'manager', 18);
  });
});

test.each(readdirSync(join(CORPUS, 'mcp-servers')))(
  'mcp-servers/%s is valid, leaks nothing and imports',
  async (name) => {
    const report = await validate(`mcp-servers/${name}`);
    expect(report.ok).toBe(true);
    expect(report.diagnostics.filter(({ rule }) => /secret|token/.test(rule))).toEqual([]);
    const { imported, root } = await importAll(`mcp-servers/${name}`);
    expect(imported).toEqual(Object.keys(readJson(CORPUS, 'mcp-servers', name).mcpServers).sort());
    await expectRoundTrip(root, 'mcp-servers', imported.length);
  },
);

describe('docker', () => {
  const FAULTY = ['curl', 'docker', 'ffmpeg', 'kgrag-mcp-server', 'mcp-github-pr-issue-analyser'];

  test('has errors in five entries', async () => {
    const report = await validate('docker');
    expect(report.counts.servers).toBe(189);
    const faults = new Map(errorsOf(report).map(({ file, rule }) => [file.split('/')[2], rule]));
    expect([...faults]).toEqual(
      FAULTY.map((name, index) => [name, index < 3 ? 'not-a-server' : 'unknown-placeholder']),
    );
  });

  test('imports the other 184', async () => {
    const { imported, refused, diagnostics, root } = await importAll('docker');
    expect(imported).toHaveLength(184);
    expect(namesOf(refused)).toEqual(FAULTY);
    expect(diagnostics.filter(({ message }) => message.startsWith('there is no description'))).toHaveLength(37);
    await expectRoundTrip(root, 'server-json', 175);
    await expectRoundTrip(root, 'mcp-servers', 100);
    await expectRoundTrip(root, 'manager', 50);
    await expectRoundTrip(root, 'remote-catalog', 25);
  });
});

describe('server-json', () => {
  const files = readdirSync(join(CORPUS, 'server-json')).filter((name) => name.endsWith('.json'));

  test('says which files are release templates', async () => {
    const report = await validate('server-json');
    expect(report.counts.servers).toBe(41);
    const said = new Set(
      report.diagnostics.filter(({ rule }) => rule === 'release-template').map(({ file }) => file.split('/')[1]),
    );
    const templates = files.filter((name) =>
      /\{\{|\$\{VERSION|<<|PLACEHOLDER/.test(readFile(CORPUS, 'server-json', name)),
    );
    expect([...said].sort()).toEqual(templates.sort());
  });

  test("takes platforms from bundles' file names, but not from editions", async () => {
    const { root, refused } = await importAll('server-json');
    const platformsOf = (id) =>
      entryIn(root, id)
        .sources.filter(({ type }) => type === 'mcpb')
        .map(({ architecture }) => architecture);
    expect(platformsOf('echo')).toEqual(['linux-amd64', 'linux-arm64']);
    expect(platformsOf('postman-mcp-server')).toEqual([undefined, undefined, undefined]);
    for (const { reason } of refused) expect(reason).toMatch(/release template|not an MCPB bundle|not on loopback/);
    await expectRoundTrip(root, 'server-json', 12);
  });
});

test('official-api: all 527 names import, but for three that offer a bare binary or a tarball', async () => {
  const { imported, refused, servers, root } = await importAll('official-api/servers.json');
  expect(imported).toHaveLength(524);
  expect(refused.map(({ reason }) => reason)).toEqual(Array(3).fill(expect.stringContaining('not an MCPB bundle')));
  expect(servers.filter(({ status }) => status === 'stub')).toHaveLength(13);
  await expectRoundTrip(root, 'server-json', 515);
  await expectRoundTrip(root, 'mcp-servers', 300);
  await expectRoundTrip(root, 'remote-catalog', 150);
});

test('remote-catalog: one unused secret, and all 51 import', async () => {
  expect((await validate('remote-catalog')).diagnostics).toMatchObject([
    { rule: 'unused-secret', message: expect.stringContaining('BRIGHTDATA') },
  ]);
  const { servers, root } = await importAll('remote-catalog');
  const count = (type) => servers.filter(({ auth }) => auth.type === type).length;
  expect(['none', 'oauth', 'api_key'].map(count)).toEqual([17, 22, 12]);
  await expectRoundTrip(root, 'remote-catalog', 51);
});
