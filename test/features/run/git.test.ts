import { readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git, roster, rosterProcess } from '../../support/cli.ts';
import { commitAll } from '../../support/git.ts';
import { gitHost } from '../../support/hosts.ts';
import {
  connectThroughRun,
  eventually,
  isRunning,
  memoryServer,
  REPORTER,
  recordingProgram,
  startRoster,
  toolNames,
} from '../../support/launch.ts';
import { entry, makeRegistry, scratch, writeTree } from '../../support/registry.ts';

const registryOf = (fields) =>
  makeRegistry({ demo: entry({ sources: [{ type: 'git', repository: 'https://example.com/team/demo', ...fields }] }) });
const metadata = (...args) => ({ mcpServers: { any: { command: 'node', args } } });

function hosted(files) {
  const host = gitHost('https://example.com', { 'team/demo': files });
  const env = { ...host.env, ROSTER_HOME: scratch() };
  const run = (fields) => roster(['run', 'demo', '--root', registryOf(fields)], { env });
  return { env, run, repository: join(host.folder, 'team/demo') };
}

test('a client lists the tools of a git source', async () => {
  const { env } = hosted({ 'metadata.json': metadata('main.mjs'), 'main.mjs': memoryServer() });
  expect(await toolNames(await connectThroughRun(['demo', '--root', registryOf()], env))).toContain('read_graph');
});

test("a command wins over the repository's own instructions, which take the source's arguments around theirs", async () => {
  const { run } = hosted({ 'metadata.json': metadata('main.js', 'theirs'), 'main.js': REPORTER });
  expect((await run({ command: 'node', args: ['main.js', 'ours'] })).json().args).toEqual(['ours']);
  expect((await run({ runtime_args: ['--no-warnings'], args: ['ours'] })).json().args).toEqual(['theirs', 'ours']);
});

test('a branch follows its repository, a tag or commit stays, and the last clone serves when it is gone', async () => {
  const { run, repository } = hosted({ 'main.js': 'process.exit(11)' });
  const commit = git(repository, 'rev-parse', 'HEAD').trim();
  git(repository, 'tag', '--annotate', 'v1', '--message', 'One');
  const start = (ref) => run({ ref, command: 'node', args: ['main.js'] });
  expect((await start('main')).code).toBe(11);

  commitAll(writeTree(repository, { 'main.js': 'process.exit(12)' }));
  const results = await Promise.all(['main', 'v1', commit, commit.slice(0, 8)].map(start));
  expect(results.map(({ code }) => code)).toEqual([12, 11, 11, 11]);

  renameSync(repository, `${repository}-gone`);
  expect(await start('main')).toMatchObject({
    code: 12,
    stderr: expect.stringContaining('using the clone from before'),
  });
  expect(await start(commit)).toMatchObject({ code: 11, stderr: '' });
});

test('first runs at the same time share one whole clone', async () => {
  const { env } = hosted({ 'metadata.json': metadata('main.js'), 'main.js': REPORTER });
  const args = ['run', 'demo', '--root', registryOf()];
  const results = await Promise.all([1, 2, 3, 4].map(() => rosterProcess(args, { env })));
  expect(new Set(results.map((result) => result.json().cwd)).size).toBe(1);
  expect(results.filter(({ stderr }) => stderr.includes('Cloning'))).toHaveLength(1);
  expect(readdirSync(join(env.ROSTER_HOME, 'cache/git'))).toHaveLength(1);
});

test("git's variables for a hook do not turn the clone on the user's own repository", async () => {
  const { env, repository } = hosted({ 'metadata.json': metadata('main.js'), 'main.js': REPORTER });
  const result = await roster(['run', 'demo', '--root', registryOf()], {
    env: { ...env, GIT_DIR: join(repository, '.git') },
  });
  expect([result.code, git(repository, 'remote')]).toEqual([0, '']);
});

test.each([
  [{ ref: 'nope' }, 'it has no branch, tag or commit "nope"'],
  [{ repository: 'https://example.com/team/other' }, 'cannot clone https://example.com/team/other'],
  [{}, 'no startup instructions found in https://example.com/team/demo'],
])('%j fails with its reason', async (fields, message) => {
  const { env } = hosted({ 'README.md': 'Nothing to see.' });
  const result = await roster(['run', 'demo', '--root', registryOf(fields)], { env });
  expect(result).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(message) });
});

test('a signal during the clone stops git and leaves nothing in the cache', async () => {
  const stuck = recordingProgram(
    'git',
    `fs.writeFileSync(process.env.ROSTER_HOME + '/' + process.pid, ''); setInterval(() => {}, 1000);`,
  );
  const home = scratch();
  const running = startRoster(['run', 'demo', '--root', registryOf()], { ...stuck.env, ROSTER_HOME: home });
  const pid = await eventually(() => readdirSync(home).map(Number).find(Boolean) ?? Promise.reject());
  running.child.kill('SIGINT');
  expect(await running.closed).toEqual([null, 'SIGINT']);
  expect([isRunning(pid), readdirSync(join(home, 'cache/git'))]).toEqual([false, []]);
});
