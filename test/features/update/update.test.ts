import { once } from 'node:events';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git, roster } from '../../support/cli.ts';
import { committed } from '../../support/git.ts';
import { dockerRunning, pagedImageRegistry } from '../../support/images.ts';
import { eventually, startRoster } from '../../support/launch.ts';
import { entryText } from '../../support/marked.ts';
import { eventLog } from '../../support/probe.ts';
import { makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';
import { tool } from '../../support/upstream.ts';

const fileOf = (id) => `registry/servers/${id}/server.yaml`;
const VERSIONS = {
  '1.0.0': { tools: [tool('high'), tool('low'), tool('moon')] },
  '2.0.0': { tools: [tool('high', { description: 'Reworded.' }), tool('low'), tool('wind')] },
  '3.0.0': { exit: 3, stderr: 'no such table\n' },
};
const TAGS = { 'sea/tides': ['1.0.0', '2.0.0'], 'sea/broken': ['1.0.0', '3.0.0'], 'sea/slow': ['1.0.0', '4.0.0'] };
const pinned = (host, name, more = '') =>
  entryText(`status: active\nsources:\n  - type: image\n    image: '${host}/sea/${name}:1.0.0' # ours\n${more}`);

/** A committed registry of these files, with every server locked at its first version. */
async function registry(filesFor, versions = VERSIONS) {
  const { host } = await pagedImageRegistry(TAGS);
  const root = makeRegistry({}, { 'package.json': { name: 'ours', version: '1.0.0' }, ...filesFor(host) });
  const env = dockerRunning(versions);
  const cli = (...args) => roster([...args, '--root', root], { env });
  await cli('probe', '--all', '--write');
  await cli('generate');
  const update = async (...args) => {
    const run = await cli('update', ...args, '--format', 'json');
    return { ...run, by: Object.fromEntries(run.json().results.map((result) => [result.id, result])) };
  };
  const changed = () => git(root, 'status', '--short', '--untracked-files=all').match(/\S+$/gm) ?? [];
  return { root: committed(root), env, cli, update, changed };
}

test('it moves a pin in place, removes a vanished tool, and leaves a branch that passes', async () => {
  const tools = 'tools:\n  # Ours.\n  high: { description: High water. }\n  moon: { description: The moon. }\n';
  const { root, cli, update, changed } = await registry((host) => ({
    [fileOf('tides')]: `\uFEFF${pinned(host, 'tides', tools)}`.replaceAll('\n', '\r\n'),
  }));
  const before = readFile(root, fileOf('tides'));
  expect((await update('tides', '--dry-run')).by.tides).toMatchObject({ to: '2.0.0', outcome: 'updated' });
  expect(changed()).toEqual([]);

  expect((await update('tides')).by.tides).toMatchObject({ from: '1.0.0', to: '2.0.0', outcome: 'updated' });
  expect(readFile(root, fileOf('tides'))).toBe(before.replace(':1.0.0', ':2.0.0').replace(/ +moon.*\r\n/, ''));
  const [changeset] = readdirSync(join(root, '.changeset'));
  const text = readFile(root, '.changeset', changeset);
  expect(text).toContain('"ours": major');
  for (const line of ['**Breaking:** tides.moon: the tool was removed', 'tides.wind: new tool', 'Reworded.'])
    expect(text).toContain(line);

  const written = changed();
  expect(await cli('check', '--write')).toMatchObject({ code: 0 });
  expect(changed()).toEqual(written);
  expect((await update('tides')).by.tides.outcome).toBe('unchanged');
});

test('a version that crashes changes no file, one that cannot be tried is unproven, and neither stops another', async () => {
  const keyed = '    env: { KEY: "${TIDES_KEY}" }\ninputs: { TIDES_KEY: { secret: true } }\n';
  const { cli, update, changed } = await registry((host) => ({
    [fileOf('broken')]: pinned(host, 'broken'),
    [fileOf('held')]: pinned(host, 'tides'),
    [fileOf('keyed')]: pinned(host, 'tides', keyed),
    [fileOf('tides')]: pinned(host, 'tides'),
    'registry/config.yaml': { updates: { hold: { held: 'Not yet.' } } },
  }));
  const { code, by } = await update('--all');
  expect([code, by]).toMatchObject([
    1,
    {
      broken: { outcome: 'failed', detail: expect.stringContaining('no such table') },
      held: { outcome: 'unchanged', detail: 'held: Not yet.' },
      keyed: { outcome: 'unproven', detail: expect.stringContaining('TIDES_KEY') },
      tides: { outcome: 'updated' },
    },
  ]);
  expect(changed().filter((file) => file.startsWith('registry/'))).toEqual([
    fileOf('keyed'),
    fileOf('tides'),
    'registry/servers/tides/tools.lock.json',
  ]);
  expect((await cli('generate', '--check')).code).toBe(0);
});

test('a server in a manager file is moved and locked, also back again with --to', async () => {
  const file = 'registry/containers.yaml';
  const { root, update } = await registry((host) => ({
    [file]: `# Ours.\nservers:\n  tides:\n    name: Tides\n    description: Tides.\n    category: code\n    source: {type: registry,   image: "${host}/sea/tides:1.0.0"}\n`,
  }));
  const before = readFile(root, file);
  await update('tides');
  expect(readFile(root, file)).toBe(before.replace(':1.0.0', ':2.0.0'));
  expect(readFile(root, 'registry/servers/tides/tools.lock.json')).toContain('"wind"');
  await update('tides', '--to', '1.0.0');
  expect(readFile(root, file)).toBe(before);
  expect((await update('tides', '--to', '9.0.0')).by.tides.outcome).toBe('failed');
});

test('an interrupted run leaves each server wholly old or wholly new', async () => {
  const { log, pids } = eventLog();
  const { root, env, cli, changed } = await registry(
    (host) => ({ [fileOf('slow')]: pinned(host, 'slow'), [fileOf('tides')]: pinned(host, 'tides') }),
    { ...VERSIONS, '4.0.0': { hangOn: 'initialize', log } },
  );
  const running = startRoster(['update', '--all', '--root', root], env);
  await eventually(() => expect([pids().length, running.stdout]).toEqual([1, expect.stringContaining('updated')]));
  running.child.kill('SIGINT');
  await once(running.child, 'close');
  expect(changed().filter((file) => file.includes('slow'))).toEqual([]);
  expect((await cli('check')).code).toBe(0);
});

test("a proof from elsewhere decides only that server's lock", async () => {
  const { root, update, changed } = await registry((host) => ({ [fileOf('tides')]: pinned(host, 'tides') }));
  const proof = scratch();
  await update('tides', '--save-proof', proof);
  expect(changed()).toEqual([]);
  const [pins, lock] = ['pins.json', 'tools.lock.json'].map((name) => readFile(proof, name));
  const forged = (files) => writeTree(scratch(), { 'pins.json': pins, 'tools.lock.json': lock, ...files });
  const linked = forged({ 'tools.lock.json': null });
  symlinkSync(join(root, 'package.json'), join(linked, 'tools.lock.json'));
  for (const [folder, reason] of [
    [forged({ '.github/workflows/x.yml': 'on: push' }), 'may hold only'],
    [linked, 'may hold only'],
    [forged({ 'pins.json': pins.replace('2.0.0', '2.0.1') }), 'just the versions that are offered'],
    [forged({ 'pins.json': pins.replace('"tides"', '"other"') }), 'just the versions that are offered'],
    [forged({ 'tools.lock.json': '{}' }), 'its lock is not valid'],
    [forged({ 'tools.lock.json': lock.replace('"image"', '"npm"') }), 'not that of a source which was moved'],
  ]) {
    expect((await update('tides', '--from-proof', folder)).by.tides.detail).toContain(reason);
    expect(changed()).toEqual([]);
  }
  expect((await update('tides', '--from-proof', proof)).by.tides.outcome).toBe('updated');
  expect(readFile(root, 'registry/servers/tides/tools.lock.json')).toBe(lock);
});
