// Starts the shipped servers that have a lock. Only npm uses the network: the servers run where there is none.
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

test('at least 10 servers are locked, without their prose, and type at least 100 tools', () => {
  const tools = locked.flatMap(({ lock }) => lock.tools);
  expect(locked.length).toBeGreaterThanOrEqual(10);
  expect(tools.filter((tool) => 'description' in tool || 'title' in tool)).toEqual([]);
  const described = catalog.tools.filter((tool) => tool.digest && tool.input_schema && tool.description);
  expect(described.length).toBeGreaterThanOrEqual(100);
});

test.each(locked)('$id lists the tools of its lock', async ({ id, inputs, lock }) => {
  const home = scratch();
  // No server checks a key before a tool is called. The one required input that is no secret is a folder.
  const values = Object.entries(inputs).flatMap(([name, { required, secret }]) =>
    required ? ['--set', `${name}=${secret ? 'placeholder' : home}`] : [],
  );
  const probe = [CLI, 'probe', id, '--source', 'npm', '--timeout', '100', '--format', 'json', '--root', PROJECT];
  const env = { PATH: process.env.PATH, HOME: home, ...npmSettings, npm_config_offline: 'true' };
  const { stdout } = await run('unshare', [...OFFLINE, process.execPath, ...probe, ...values], {
    cwd: home,
    env,
  }).catch((failure) => (failure.stdout ? failure : Promise.reject(failure)));
  expect(JSON.parse(stdout).results).toEqual([
    {
      id,
      verdict: 'ok',
      proof: 'started',
      source: 'npm',
      protocol: lock.protocol,
      tools: lock.tools.map(({ name }) => name),
    },
  ]);
});
