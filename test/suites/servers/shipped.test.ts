// Starts the shipped servers that have a lock. Only npm uses the network: the servers run where there is none.
// Some of them need Node 24.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { CLI, PROJECT } from '../../support/cli.ts';
import { readFile, scratch } from '../../support/registry.ts';

const run = promisify(execFile);
const catalog = JSON.parse(readFile(PROJECT, 'generated/catalog.json'));
const locked = catalog.servers.flatMap((server) => {
  const file = join(PROJECT, server.defined_in, 'tools.lock.json');
  const lock = existsSync(file) && JSON.parse(readFile(file));
  return lock.source === 'npm' ? [{ ...server, lock }] : [];
});

// Each has an input schema of over 30,000 characters, whose descriptions Codex removes.
const TRUE_ALARMS = { postman: ['createCollection', 'putCollection'] };

// Lets the suite run as any user, and starts the command in a network namespace with no interface up.
const OFFLINE = ['--user', '--map-root-user', '--net'];
const npmSettings = { npm_config_ignore_scripts: 'true', npm_config_update_notifier: 'false' };

beforeAll(async () => {
  await run('unshare', [...OFFLINE, 'true']);
  // The servers get a scratch home, in which npm would not find these.
  for (const name of ['cache', 'registry', 'userconfig']) {
    npmSettings[`npm_config_${name}`] = (await run('npm', ['config', 'get', name])).stdout.trim();
  }
  // In the project's own folder npm would use its copy of a package, and cache nothing.
  const options = { cwd: '/', env: { ...process.env, ...npmSettings } };
  for (const { sources } of locked) {
    const { package: name, version } = sources.find(({ type }) => type === 'npm');
    await run('npx', ['--yes', '--package', `${name}@${version}`, 'node', '--version'], options);
  }
});

test('at least 15 servers are locked, without their prose, and each tool has a description of ours', () => {
  const tools = locked.flatMap(({ lock }) => lock.tools);
  expect(locked.length).toBeGreaterThanOrEqual(15);
  expect(tools.filter((tool) => 'description' in tool || 'title' in tool)).toEqual([]);
  expect(catalog.tools.filter((tool) => !tool.description || !tool.input_schema).map(({ id }) => id)).toEqual([]);
});

test('the docs name every shipped server, to say whether it was started', () => {
  const page = readFile(PROJECT, 'docs/shipped-registry.md');
  expect(catalog.servers.map(({ id }) => id).filter((id) => !page.includes(`\`${id}\``))).toEqual([]);
});

test.each(locked)('$id lists the tools of its lock, at their costs and with no false alarm', async ({ id, lock }) => {
  const home = scratch();
  const probe = [CLI, 'probe', id, '--source', 'npm', '--timeout', '100', '--format', 'json', '--root', PROJECT];
  const env = { PATH: process.env.PATH, HOME: home, ...npmSettings, npm_config_offline: 'true' };
  const { stdout } = await run('unshare', [...OFFLINE, process.execPath, ...probe], {
    cwd: home,
    env,
  }).catch((failure) => (failure.stdout ? failure : Promise.reject(failure)));
  expect(JSON.parse(stdout).results).toMatchObject([
    {
      id,
      verdict: 'ok',
      proof: 'started',
      source: 'npm',
      protocol: lock.protocol,
      tools: lock.tools.map(({ name }) => name),
    },
  ]);
  expect(lock.tools.filter(({ tokens }) => !tokens)).toEqual([]);
  expect(stdout.match(/(?<=warning: )\w+/g) ?? []).toEqual(TRUE_ALARMS[id] ?? []);
});
