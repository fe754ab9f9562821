import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { launcherEnvironment } from '../../scripts/features/probe/environment.ts';
import { roster } from '../support/cli.ts';
import { entry, makeRegistry, readFile } from '../support/registry.ts';

const VALUE = 'tulip-marrow';
const DECISIONS = ['--domain', 'code', '--safety-level', 'low', '--status', 'active'];

async function rulesOf(root, ...files) {
  const { diagnostics } = (await roster(['validate', ...files, '--format', 'json'], { cwd: root })).json();
  return diagnostics.map(({ rule }) => rule);
}

test.each([
  ['DB_PASS', true],
  ['MYSQL_PWD', true],
  ['GITLAB_PAT', true],
  ['SESSION_COOKIE', true],
  ['APIKEY', true],
  ['SORT_KEY', false],
  ['TABLE_PARTITION_KEY', false],
  ['JIRA_PROJECT_KEY', false],
  ['MAX_TOKENS', false],
  ['PROXY_BYPASS', false],
  ['LEGACY_COMPAT', false],
])('an entry, a client file, add and import agree on whether %s is a credential', async (name, isCredential) => {
  const env = { [name]: VALUE };
  const root = makeRegistry(
    { ledger: entry({ sources: [{ type: 'command', command: 'ledger', env }] }) },
    { 'client.json': { mcpServers: { notes: { command: 'notes', env } } } },
  );
  const warnings = isCredential ? ['literal-secret'] : [];
  expect(await rulesOf(root)).toEqual(warnings);
  expect(await rulesOf(root, 'client.json')).toEqual(warnings);

  await roster(['add', 'wiki', ...DECISIONS, '--description', 'Reads pages.', '--npm', 'wiki@1.0.0', '--env', name], {
    cwd: root,
  });
  await roster(['import', 'client.json', ...DECISIONS], { cwd: root });
  const written = (id) => parse(readFile(join(root, 'registry/servers', id, 'server.yaml')));
  expect(written('wiki').inputs).toEqual({ [name]: isCredential ? { secret: true } : {} });
  expect(written('notes').sources[0].env).toEqual({ [name]: isCredential ? `\${${name}}` : VALUE });
});

test("a probed server gets its launcher's settings, but none of its credentials", () => {
  const settings = { PATH: '/bin', npm_config_registry: 'https://npm.example', UV_CACHE_DIR: '/cache' };
  const credentials = { npm_config__auth: 'a', NPM_CONFIG_OTP: '1', UV_INDEX_CORP_PASS: 'b', UV_CORP_SECRET: 'c' };
  expect(launcherEnvironment({ ...settings, ...credentials })).toEqual(settings);
});
