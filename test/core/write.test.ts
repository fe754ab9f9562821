import { spawn, spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { writeFile } from '../../scripts/core/write.ts';
import { generate } from '../../scripts/index.ts';
import { CLI, roster } from '../support/cli.ts';
import { entryText, LEDGER } from '../support/marked.ts';
import { entry, makeRegistry, readFile, scratch, writeTree } from '../support/registry.ts';

test('a replaced file keeps its permissions and its link', () => {
  const folder = writeTree(scratch(), { real: 'old' });
  chmodSync(join(folder, 'real'), 0o664);
  symlinkSync('real', join(folder, 'link'));
  writeFile(join(folder, 'link'), 'new');
  expect([readFile(folder, 'real'), lstatSync(join(folder, 'link')).isSymbolicLink()]).toEqual(['new', true]);
  expect(statSync(join(folder, 'real')).mode & 0o777).toBe(0o664);
});

test('a pipe is written to, not replaced', async () => {
  const pipe = join(scratch(), 'pipe');
  spawnSync('mkfifo', [pipe]);
  const reader = spawn('cat', [pipe]);
  writeFile(pipe, 'through');
  expect([String(await reader.stdout.toArray()), statSync(pipe).isFIFO()]).toEqual(['through', true]);
});

test('a private file and its folder are closed to others', () => {
  const folder = join(scratch(), 'state');
  writeFile(join(folder, 'tokens'), 'x', { ownerOnly: true });
  expect([folder, join(folder, 'tokens')].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

// No real fault strikes at a chosen moment, so this hook kills the process halfway through its nth write or rename.
const KILL_HOOK = `
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
let left = Number(process.env.KILL_AT);
for (const name of ['writeFileSync', 'renameSync']) {
  const real = fs[name];
  fs[name] = (path, data, options) => {
    if (--left > 0) return real(path, data, options);
    if (name === 'writeFileSync') real(path, data.slice(0, data.length / 2), options);
    process.kill(process.pid, 'SIGKILL');
  };
}
syncBuiltinESMExports();`;

const padding = `# ${'padding '.repeat(300)}`;
const commands = {
  generate: async () => {
    const root = makeRegistry({ ledger: entry() });
    await generate({ root });
    writeTree(root, { 'registry/servers/wiki/server.yaml': entry() });
    return { root, folder: 'generated', args: ['generate'] };
  },
  'validate --fix': async () => {
    const root = makeRegistry({}, { [LEDGER]: entryText(`version: 1.10 ${padding}`) });
    return { root, folder: 'registry/servers/ledger', args: ['validate', '--fix'] };
  },
  'config --write': async () => {
    const root = makeRegistry({ ledger: entry() }, { 'codex/config.toml': `${padding}\n` });
    return { root, folder: 'codex', args: ['config', '--client', 'codex', '--write', join(root, 'codex/config.toml')] };
  },
};

describe.each(Object.keys(commands))('%s', (name) => {
  const contents = ({ root, folder }) =>
    Object.fromEntries(readdirSync(join(root, folder)).map((file) => [file, readFile(root, folder, file)]));
  const finish = async (job) => {
    expect((await roster([...job.args, '--root', job.root])).code).toBe(0);
    return contents(job);
  };

  test.each(name === 'generate' ? [1, 3, 5] : [1, 2])(
    'killed at step %d leaves each file old or new, and the next run recovers',
    async (step) => {
      const [job, finished] = [await commands[name](), await finish(await commands[name]())];
      const old = contents(job);
      const hook = pathToFileURL(join(writeTree(scratch(), { 'kill.mjs': KILL_HOOK }), 'kill.mjs')).href;
      const { signal } = spawnSync(process.execPath, ['--import', hook, CLI, ...job.args, '--root', job.root], {
        env: { ...process.env, KILL_AT: step },
      });
      expect(signal).toBe('SIGKILL');
      const folder = join(job.root, job.folder);
      for (const file of Object.keys(old)) expect([old[file], finished[file]]).toContain(readFile(folder, file));
      // A killed holder's lock expires with age, which this spares the wait for.
      for (const lock of readdirSync(folder).filter((file) => file.endsWith('.lock')))
        utimesSync(join(folder, lock), 0, 0);
      expect(await finish(job)).toEqual(finished);
    },
  );

  test('with no room to write, says so and changes nothing', async () => {
    const job = await commands[name]();
    const old = contents(job);
    // A file size limit cuts a write short just as a full disk does.
    const { status, stderr } = spawnSync(
      'sh',
      ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, CLI, ...job.args, '--root', job.root],
      { encoding: 'utf8' },
    );
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: cannot write .*: EFBIG: file too large\n$/)]);
    expect(contents(job)).toEqual(old);
  });
});
