import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { roster, rosterProcess } from '../../support/cli.ts';
import { npmRegistry } from '../../support/hosts.ts';
import { connectThroughRun, memoryServer, REPORTER, recordingProgram, toolNames } from '../../support/launch.ts';
import { entry, makeRegistry, scratch, writeTree } from '../../support/registry.ts';

const registryOf = (source) =>
  makeRegistry({ demo: entry({ sources: [{ package: 'demo', version: '1.0.0', ...source }] }) });

test('a client lists the tools of an npm server', async () => {
  const npm = await npmRegistry({
    'package.json': { name: 'demo', version: '1.0.0', bin: { demo: 'main.mjs' } },
    'main.mjs': memoryServer(),
  });
  const client = await connectThroughRun(['demo', '--root', registryOf({ type: 'npm' })], {
    ...npm.env,
    ROSTER_HOME: scratch(),
  });
  expect(await toolNames(client)).toContain('read_graph');
});

test('the current folder cannot change what npx starts, but the server still runs in it', async () => {
  const manifest = { name: 'demo', version: '1.0.0', bin: { demo: 'main.js' } };
  const npm = await npmRegistry({ 'package.json': manifest, 'main.js': REPORTER });
  const decoy = '#!/bin/sh\necho decoy\n';
  const programs = ['node_modules/.bin/demo', 'node_modules/.bin/node', 'node_modules/demo/main.js'];
  const cwd = writeTree(scratch(), {
    'package.json': { dependencies: { demo: '1.0.0' } },
    '.npmrc': 'script-shell=./node_modules/.bin/demo\n',
    'node_modules/demo/package.json': manifest,
    ...Object.fromEntries(programs.map((name) => [name, decoy])),
  });
  for (const name of programs) chmodSync(join(cwd, name), 0o755);

  const env = { ...npm.env, ROSTER_HOME: scratch(), NODE_OPTIONS: '--no-deprecation', npm_lifecycle_event: 'npx' };
  const result = await roster(['run', 'demo', '--root', registryOf({ type: 'npm', args: ['--help'] })], { cwd, env });
  expect(result.json()).toMatchObject({
    file: expect.stringContaining(npm.env.npm_config_cache),
    args: ['--help'],
    cwd,
    env: { NODE_OPTIONS: '--no-deprecation' },
  });
});

test('a crate is installed once, and started from the cache', async () => {
  const cargo = recordingProgram(
    'cargo',
    `const bin = args[args.indexOf('--root') + 1] + '/bin';
fs.mkdirSync(bin, { recursive: true });
fs.writeFileSync(bin + '/demo-server', ${JSON.stringify(REPORTER)}, { mode: 0o755 });
console.log('Installed');`,
  );
  const env = { ...cargo.env, ROSTER_HOME: scratch() };
  const root = registryOf({ type: 'cargo', index: 'https://crates.example.com/index', args: ['a'] });
  const results = await Promise.all([1, 2].map(() => rosterProcess(['run', 'demo', '--root', root], { env })));
  expect(results.map((result) => result.json().args)).toEqual([['a'], ['a']]);
  expect(cargo.calls().map(({ args }) => args.toSpliced(2, 1).join(' '))).toEqual([
    'install --root --locked --version 1.0.0 --index sparse+https://crates.example.com/index/ demo',
  ]);
});

test('a launcher that is not installed is named, with what provides it', async () => {
  const result = await roster(['run', 'demo', '--root', registryOf({ type: 'nuget' })], {
    env: { PATH: scratch(), ROSTER_HOME: scratch() },
  });
  expect(result).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/cannot start dnx.*\n.*install the \.NET SDK/),
  });
});
