// Follows CONTRIBUTING.md as a newcomer would, and then runs what the pull request's workflow runs.
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { RELEASES } from '../../compatibility/recorded.ts';
import { CLI, git, PROJECT } from '../../support/cli.ts';
import { commitAll, committed } from '../../support/git.ts';
import { readFile, writeTree } from '../../support/registry.ts';
import { upstream } from '../../support/upstream.ts';
import { copyProject, run } from './shell.ts';

const work = mkdtempSync(join(tmpdir(), 'roster-guide-'));
afterAll(() => rmSync(work, { recursive: true, force: true }));
const shell = (root, line) => run(root, 'env', `ROSTER_HOME=${work}/home`, 'BASE=main', 'bash', '-ec', line);

const REGISTRIES = {
  async 'a fresh clone'(root) {
    copyProject(root);
    symlinkSync(join(PROJECT, 'node_modules'), join(root, 'node_modules'));
    await run(root, 'npm', 'run', 'build', '--', '--no-types');
  },
  async 'a new registry'(root) {
    await run(root, process.execPath, CLI, 'init');
    await run(root, 'npm', 'install');
    committed(root);
  },
};

async function expectGreenPullRequest(root) {
  commitAll(root);
  for (const { steps } of Object.values(parse(readFile(root, '.github/workflows/pull-request.yml')).jobs))
    expect(await shell(root, steps.at(-1).run)).toContain('passed');
}

describe.each(Object.entries(REGISTRIES))('in %s', { timeout: 600_000 }, (name, setUp) => {
  const root = join(work, name);
  beforeAll(() => {
    mkdirSync(root);
    return setUp(root);
  });

  test.each([
    ['A packaged server', 'team-memory.search_nodes'],
    ['A remote server', 'wiki.echo'],
    ['A server in this repository', 'word-count.count_words'],
    ['A tool', 'tides.forecast'],
  ])('"%s" is two commands', async (heading, toolId) => {
    git(root, 'switch', '--force', '--create', toolId, 'main');
    const section = readFile(root, 'CONTRIBUTING.md').split(`## ${heading}\n`)[1].split('\n## ')[0];
    const commands = [...section.matchAll(/```sh\n(.*?)```/gs)].flatMap(([, block]) => block.trim().split('\n'));
    expect(commands).toHaveLength(2);
    const { url } = await upstream();
    await shell(root, commands[0].replace('https://wiki.example.com/mcp', url));
    await expect(shell(root, 'npm run check -- --no-probe')).rejects.toThrow('generated/ is out of date');
    await shell(root, commands[1]);
    expect(readFile(root, 'generated/tools.ts')).toContain(toolId);
    await expectGreenPullRequest(root);
  });
});

test.each(RELEASES)(
  'a registry that $name started passes after init --update',
  { timeout: 600_000 },
  async (release) => {
    const root = join(work, release.name);
    cpSync(release.initialised, root, { recursive: true });
    const manifest = readFile(root, 'package.json').replace(/git\+https[^"]+/, 'file:vendor/mcp-roster-0.1.0.tgz');
    git(committed(writeTree(root, { 'package.json': manifest })), 'switch', '--create', 'upgrade');
    await run(root, process.execPath, CLI, 'init', '--update');
    await shell(root, 'npm install && npm run check -- --write');
    await expectGreenPullRequest(root);
  },
);
