import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { globSync } from 'glob';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { PROJECT, roster } from '../../support/cli.ts';
import { readFile, TAXONOMY, writeTree } from '../../support/registry.ts';
import { allPages, startServe } from '../../support/serve.ts';

const corpus = (path) => join(process.env.ROSTER_CORPUS, path);
const openapi = parse(readFileSync(corpus('official-api/openapi.yaml'), 'utf8'));
const api = addFormats(new Ajv2020({ strict: false })).addSchema(openapi, 'api');
const isServerJson = addFormats(new Ajv({ strict: false })).compile(
  JSON.parse(readFile(corpus('official-api/server.schema.json'))),
);

const LIST = '/v0.1/servers';
const VERSIONS = `${LIST}/{serverName}/versions`;
const VERSION = `${VERSIONS}/{version}`;

/** Checks a body against what the API's description says of that route and status, and its servers against their schema. */
function expectValid(route, body, status = 200) {
  const pointer = `paths/${encodeURIComponent(route.replaceAll('/', '~1'))}/get/responses/${status}/content/application~1json/schema`;
  const isValid = api.getSchema(`api#/${pointer}`);
  expect(isValid(body), JSON.stringify([isValid.errors, body]).slice(0, 2000)).toBe(true);
  if (status !== 200) return;
  for (const { server } of body.servers ?? [body]) {
    expect(isServerJson(server), JSON.stringify([isServerJson.errors, server])).toBe(true);
  }
}

test('the checks refuse what is wrong', () => {
  const server = { name: 'com.example/a', description: 'A.', version: '1' };
  expectValid(VERSION, { server });
  expect(() => expectValid(LIST, { servers: [server] })).toThrow();
  expect(() => expectValid(VERSION, { server: { ...server, name: 'a' } })).toThrow();
});

describe.each(['official-api/servers.json', 'docker', 'manager', 'remote-catalog', 'the shipped registry'])(
  '%s',
  (sample) => {
    const folder = mkdtempSync(join(tmpdir(), 'roster-api-'));
    const site = {};

    beforeAll(async () => {
      const root = sample.includes(' ') ? PROJECT : join(folder, 'root');
      if (root !== PROJECT) {
        writeTree(root, { 'domains_taxonomy.json': TAXONOMY, 'registry/config.yaml': { namespace: 'com.example' } });
        const values = ['--domain', 'code', '--status', 'active', '--safety-level', 'low'];
        site.imported = (
          await roster(['import', corpus(sample), ...values, '--format', 'json', '--root', root])
        ).json();
      }
      const built = await roster(['site', '--out', join(folder, 'site'), '--root', root]);
      expect(built.code, built.stderr).toBe(0);
      site.servers = JSON.parse(readFile(folder, 'site/catalog.json')).servers;
      expect(site.servers.length).toBeGreaterThan(15);
      const { url, stop } = await startServe(['--root', root, '--base-path', '/mcp']);
      site.url = url;
      return () => stop().then(() => rmSync(folder, { recursive: true }));
    });

    test.each([7, 100, 1000])('paging by %i gives each server once, in valid pages', async (limit) => {
      const pages = await allPages(site.url, { limit, version: 'latest' });
      for (const page of pages) expectValid(LIST, page);
      const names = pages.flatMap((page) => page.servers.map(({ server }) => server.name));
      expect(names).toHaveLength(site.servers.length);
      expect(new Set(names).size).toBe(names.length);
      if (!sample.startsWith('official')) return;
      const rows = JSON.parse(readFile(corpus(sample))).servers;
      const published = new Set(rows.map(({ server }) => server.name));
      expect(names.filter((name) => !published.has(name))).toEqual([]);
      expect(names.length + site.imported.refused.length).toBe(published.size);
    });

    test("each server's routes are valid, and the static files say the same", async () => {
      const list = JSON.parse(readFile(folder, 'site/v0.1/servers/index.json'));
      expectValid(LIST, list);
      expect(list.servers).toEqual((await allPages(site.url)).flatMap((page) => page.servers));
      for (const { server } of list.servers) {
        const routes = [
          [VERSIONS, '', 'index.json'],
          ...['latest', server.version].map((version) => [VERSION, `/${encodeURIComponent(version)}`, version]),
        ];
        for (const [route, path, file] of routes) {
          const body = await (
            await fetch(`${site.url}v0.1/servers/${encodeURIComponent(server.name)}/versions${path}`)
          ).json();
          expectValid(route, body);
          expect(JSON.parse(readFile(folder, 'site/v0.1/servers', server.name, 'versions', file))).toEqual(body);
        }
      }
      expect(globSync('site/v0.1/**', { cwd: folder, nodir: true })).toHaveLength(1 + 3 * list.servers.length);
    });

    test('an unknown server is a valid 404', async () => {
      const response = await fetch(`${site.url}v0.1/servers/com.example%2Fnothing/versions/latest`);
      expect(response.status).toBe(404);
      expectValid(VERSION, await response.json(), 404);
    });
  },
);
