import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { CLI, git, PROJECT, roster } from './support/cli.ts';
import { commitAll, committed } from './support/git.ts';
import { SDK } from './support/reference-servers.ts';
import { entry, readFile, scratch, writeTree } from './support/registry.ts';

// A server whose one tool needs an account from version 2 on.
const SERVER = `
import { fromJsonSchema, McpServer, serveStdio } from ${SDK};
const schema = { type: 'object', properties: { account: { type: 'string' } }, required: process.argv[2] === '2' ? ['account'] : [] };
serveStdio(() => {
  const server = new McpServer({ name: 'ledger', version: process.argv[2] });
  server.registerTool('balance', { description: 'Gives a balance.', inputSchema: fromJsonSchema(schema) }, () => ({ content: [] }));
  return server;
});`;

test('a pull request that breaks a tool becomes a major release', { timeout: 600_000 }, async () => {
  const [root, origin, outside] = [scratch(), scratch(), scratch()];
  await roster(['init', root, '--tool', 'git+https://git.example.com/mcp-roster.git']);
  // What `npm install` would provide, and a `gh` that records what GitHub is asked for.
  mkdirSync(join(root, 'node_modules/.bin'), { recursive: true });
  symlinkSync(CLI, join(root, 'node_modules/.bin/mcp-roster'));
  symlinkSync(join(PROJECT, 'node_modules/@changesets'), join(root, 'node_modules/@changesets'));
  symlinkSync(join(PROJECT, 'node_modules/@changesets/cli/bin.js'), join(root, 'node_modules/.bin/changeset'));
  writeTree(outside, {
    'server.mjs': SERVER,
    gh: '#!/bin/sh\nif [ "$2" = view ]; then test -f "$0.log"; else echo "$@" >> "$0.log"; fi\n',
  });
  chmodSync(join(outside, 'gh'), 0o755);

  const env = {
    ...process.env,
    PATH: outside + delimiter + process.env.PATH,
    BASE: 'origin/main',
    GITHUB_STEP_SUMMARY: join(outside, 'summary.md'),
    RUNNER_TEMP: outside,
    ROSTER_HOME: join(outside, 'home'),
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_COMMITTER_NAME: 'Test',
    GIT_COMMITTER_EMAIL: 'test@example.com',
    npm_config_update_notifier: 'false',
  };
  const run = (script, code = 0) => {
    const { status, stdout, stderr } = spawnSync('bash', ['-ec', script], { cwd: root, env, encoding: 'utf8' });
    expect(status, `${script}\n${stdout}${stderr}`).toBe(code);
    return stdout + stderr;
  };
  // Each workflow line and each npm script runs in a shell the first time. Other commands run in process.
  const runInProcess = async (line) => {
    const { code, stdout, stderr } = await roster(line.split(' '), { cwd: root, env });
    expect(code, `${line}\n${stdout}${stderr}`).toBe(0);
  };
  const lastStep = (file, job) =>
    parse(readFile(root, '.github/workflows', file)).jobs[job].steps.findLast((step) => step.run).run;
  const runJobAgain = (job) =>
    runInProcess(lastStep('pull-request.yml', job).replace('npm run -s roster -- ', '').replace('"$BASE"', env.BASE));
  const pin = (version) => {
    const sources = [{ type: 'command', command: process.execPath, args: [join(outside, 'server.mjs'), version] }];
    writeTree(root, { 'registry/servers/ledger/server.yaml': entry({ domain: 'general', sources }) });
  };

  pin('1');
  await runInProcess('probe ledger --write');
  run('npm run generate');
  git(origin, 'init', '--bare');
  git(committed(root), 'remote', 'add', 'origin', origin);
  git(root, 'push', 'origin', 'main');

  run(lastStep('release.yml', 'release'));
  git(root, 'switch', '--create', 'bump-ledger');
  pin('2');
  expect(run(lastStep('pull-request.yml', 'probe'), 1)).toContain('drift');
  await runInProcess('probe ledger --write');
  expect(run(lastStep('pull-request.yml', 'diff'), 1)).toContain('a breaking change needs a major changeset');
  expect(readFile(env.GITHUB_STEP_SUMMARY)).toContain('| ledger.balance | input now requires "account" |');
  run('npm run check -- --write');
  commitAll(root);
  run(lastStep('pull-request.yml', 'validate'));
  for (const job of ['diff', 'probe']) await runJobAgain(job);

  git(root, 'switch', 'main');
  git(root, 'merge', 'bump-ledger');
  run('npm run -s changeset -- version');
  await runInProcess('generate');
  expect(JSON.parse(readFile(root, 'generated/catalog.json')).version).toBe('1.0.0');
  expect(readFile(root, 'CHANGELOG.md')).toContain('**Breaking:** ledger.balance: input now requires "account"');
  const released = git(commitAll(root), 'rev-parse', 'HEAD').trim();
  // The version's own pull request needs no changeset.
  await runJobAgain('diff');

  // Another change is merged before the workflow runs, and a later push makes no second release.
  writeTree(root, { 'registry/servers/wiki/server.yaml': entry({ domain: 'general' }) });
  await runInProcess('check --write --no-probe --base HEAD');
  commitAll(root);
  run(lastStep('release.yml', 'release'));
  run(lastStep('release.yml', 'release'));
  expect(readFile(outside, 'gh.log')).toBe(
    `release create v1.0.0 ${outside}/catalog.json --target ${released} --generate-notes\n`,
  );
  expect(readFile(outside, 'catalog.json')).toBe(git(root, 'show', `${released}:generated/catalog.json`));
});
