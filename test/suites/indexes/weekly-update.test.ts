// The scripts of update.yml, against a local git remote and a stand-in for gh that keeps its pull requests in files.
import { execFile } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { CLI, git, roster } from '../../support/cli.ts';
import { commitAll, committed } from '../../support/git.ts';
import { dockerRunning, pagedImageRegistry } from '../../support/images.ts';
import { server } from '../../support/probe.ts';
import { readFile, scratch, writeTree } from '../../support/registry.ts';
import { tool } from '../../support/upstream.ts';

const GH = `#!/bin/sh
here=$(dirname "$0")
case "$1 $2" in
  "run download") mkdir -p "$(dirname "$7")" && cp -R "$here/artifacts/$5" "$7" ;;
  "pr list") ls "$here/open" | sed 's#^#roster-update/#' ;;
  "pr create") cp "\${10}" "$here/open/\${4#*/}"; echo "create $4" >> "$here/log" ;;
  "pr edit") cp "$5" "$here/open/\${3#*/}"; echo "edit $3" >> "$here/log" ;;
esac
`;

async function repository() {
  const tags = Object.fromEntries(['broken', 'moon', 'tides', 'wind'].map((id) => [`sea/${id}`, ['1.0.0', '2.0.0']]));
  tags['sea/broken'] = ['1.0.0', '9.0.0'];
  const { host } = await pagedImageRegistry(tags);
  const listing = (name) => ({ tools: [tool(name)] });
  const docker = dockerRunning({
    '1.0.0': listing('one'),
    '2.0.0': listing('two'),
    '3.0.0': listing('three'),
    '9.0.0': { exit: 1 },
  });
  const [work, origin, github] = [scratch(), scratch(), writeTree(scratch(), { gh: GH, log: '' })];
  chmodSync(join(github, 'gh'), 0o755);
  mkdirSync(join(github, 'open'));
  await roster(['init', work, '--tool', 'git+https://git.example.com/mcp-roster.git']);
  rmSync(join(work, 'registry/servers/example'), { recursive: true });
  for (const name of Object.keys(tags)) {
    const value = server({ type: 'image', image: `${host}/${name}:1.0.0` }, { domain: 'general' });
    writeTree(work, { [`registry/servers/${name.slice(4)}/server.yaml`]: value });
  }
  await roster(['probe', '--all', '--write', '--root', work], { env: docker });
  await roster(['generate', '--root', work]);
  git(origin, 'clone', '--bare', committed(work), '.');
  const { jobs } = parse(readFile(work, '.github/workflows/update.yml'));

  /** Runs a job's last step that starts with these words, on a fresh runner. */
  function runStep(job, name, variables) {
    const [cwd, temp] = [scratch(), scratch()];
    git(cwd, 'clone', origin, '.');
    mkdirSync(join(cwd, 'node_modules/.bin'), { recursive: true });
    symlinkSync(CLI, join(cwd, 'node_modules/.bin/mcp-roster'));
    const step = jobs[job].steps.find((each) => each.name?.startsWith(name));
    const PATH = [github, job === 'prove' ? docker.PATH : process.env.PATH].join(delimiter);
    const runner = {
      RUNNER_TEMP: temp,
      GITHUB_OUTPUT: join(temp, 'output'),
      GITHUB_RUN_ID: '7',
      GITHUB_REF_NAME: 'main',
    };
    const env = {
      ...process.env,
      ...docker,
      PATH,
      GIT_CONFIG_GLOBAL: '/dev/null',
      ...runner,
      ...step.env,
      ...variables,
    };
    return new Promise((resolve) => {
      execFile('bash', ['-e', '-c', step.run], { cwd, env }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, output: stdout + stderr, temp }),
      );
    });
  }

  async function week({ tamper = () => {}, MOST_OPEN = '2' } = {}) {
    const artifacts = join(github, 'artifacts');
    rmSync(artifacts, { recursive: true, force: true });
    mkdirSync(artifacts);
    const ids = JSON.parse(readFile((await runStep('find', 'List')).temp, 'output').replace('ids=', ''));
    for (const ID of ids) {
      const { code, temp } = await runStep('prove', 'Try', { ID });
      const files = code === 0 ? readdirSync(join(temp, 'proof')) : [];
      for (const name of files) writeTree(artifacts, { [`proof-${ID}/${name}`]: readFile(temp, 'proof', name) });
    }
    tamper(artifacts);
    writeTree(github, { log: '' });
    const result = await runStep('propose', 'Open', { IDS: ids.join(' '), MOST_OPEN });
    return { ...result, asked: readFile(github, 'log').split('\n').filter(Boolean) };
  }
  return { tags, work, origin, github, week };
}

test('it opens a pull request for each server up to the cap, and then only refreshes what changed', {
  timeout: 600_000,
}, async () => {
  const { tags, work, origin, github, week } = await repository();
  const first = await week();
  expect(first, first.output).toMatchObject({
    code: 0,
    asked: ['create roster-update/moon', 'create roster-update/tides'],
  });
  expect(first.output).toMatch(/broken: its new version did not work.*wind: waits/s);
  expect(readFile(github, 'open/moon')).toContain('| moon.one | the tool was removed');
  expect(git(origin, 'diff', '--name-only', 'main', 'roster-update/moon').match(/^(registry|\.changeset).*/gm)).toEqual(
    [
      expect.stringMatching(/^\.changeset\/update-moon-/),
      'registry/servers/moon/server.yaml',
      'registry/servers/moon/tools.lock.json',
    ],
  );

  git(commitAll(writeTree(work, { 'README.md': 'Something else was merged.' })), 'push', origin, 'main');
  const refs = git(origin, 'for-each-ref');
  expect(await week()).toMatchObject({ code: 0, asked: [] });
  expect(git(origin, 'for-each-ref')).toBe(refs);

  for (const name of ['sea/moon', 'sea/tides']) tags[name].push('3.0.0');
  git(work, 'fetch', origin, 'roster-update/tides');
  git(work, 'switch', '--detach', 'FETCH_HEAD');
  git(commitAll(writeTree(work, { 'NOTES.md': 'By a person.' })), 'push', origin, 'HEAD:roster-update/tides');
  const third = await week();
  expect(third).toMatchObject({
    code: 0,
    asked: ['edit roster-update/moon'],
    output: expect.stringContaining('tides: someone'),
  });
  expect(readFile(github, 'open/moon')).toContain('moon.three');
});

test("a first job's output that touches any other file is refused, and the other servers go on", {
  timeout: 600_000,
}, async () => {
  const { origin, week } = await repository();
  const tamper = (artifacts) => writeTree(artifacts, { 'proof-moon/.github/workflows/steal.yml': 'on: push' });
  const { code, output, asked } = await week({ tamper });
  expect([code, asked]).toEqual([1, ['create roster-update/tides', 'create roster-update/wind']]);
  expect(output).toContain('the proof is refused');
  expect(git(origin, 'branch', '--list', '*moon')).toBe('');
});
