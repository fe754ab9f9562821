import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { roster } from '../../support/cli.ts';
import { commitAll } from '../../support/git.ts';
import { gitHost } from '../../support/hosts.ts';
import { recordingProgram } from '../../support/launch.ts';
import { entry, makeRegistry, readFile, scratch } from '../../support/registry.ts';

// These tests need no Docker engine: they check the commands that a recording `docker` is given.
const NO_NETWORK_YET = `if (args[1] === 'inspect') process.exit(1); console.log(args[0]);`;

const MANAGER = {
  global: { build_directory: './mcp_builds', network_name: 'tools' },
  servers: {
    notes: {
      name: 'Notes',
      description: 'Reads notes.',
      category: 'code',
      source: {
        type: 'build',
        repository: 'https://example.com/team/notes',
        build_context: 'app',
        dockerfile: 'docker/Dockerfile',
        image: 'local/notes:1',
      },
      environment_variables: ['NOTES_API_KEY'],
      volumes: ['NOTES_PATH:/notes:ro'],
    },
  },
};

function built({ script = NO_NETWORK_YET, files, repository = { 'app/docker/Dockerfile': 'FROM scratch\n' } } = {}) {
  const docker = recordingProgram('docker', script);
  const host = gitHost('https://example.com', { 'team/notes': repository });
  const root = makeRegistry({}, { 'registry/servers.yml': MANAGER, ...files });
  const env = {
    ...docker.env,
    ...host.env,
    ROSTER_HOME: scratch(),
    NOTES_API_KEY: 'hush-hush',
    NOTES_PATH: '/my notes',
  };
  const run = (...args) => roster(['run', 'notes', '--root', root, ...args], { env });
  return { docker, run, host, clone: join(root, 'mcp_builds/notes') };
}

test('an image of a manager file is cloned, built and run with the global settings', async () => {
  const { docker, run, clone } = built();
  expect(await run()).toMatchObject({ code: 0, stdout: '', stderr: expect.stringMatching(/^run$/m) });
  expect(docker.calls().map(({ args }) => args)).toEqual([
    ['build', '-t', 'local/notes:1', '-f', join(clone, 'app/docker/Dockerfile'), join(clone, 'app')],
    ['network', 'inspect', 'tools'],
    ['network', 'create', 'tools'],
    ['run', '-i', '--rm', '-e', 'NOTES_API_KEY', '-v', '/my notes:/notes:ro', '--network', 'tools', 'local/notes:1'],
  ]);
  expect(docker.calls().at(-1).env.NOTES_API_KEY).toBe('hush-hush');
  expect(readFile(clone, 'app/docker/Dockerfile')).toBe('FROM scratch\n');
});

test('a network that exists is not created again', async () => {
  const { docker, run } = built({ script: '' });
  await run();
  expect(docker.calls().map(({ args }) => args.slice(0, 2).join(' '))).toEqual([
    'build -t',
    'network inspect',
    'run -i',
  ]);
});

test('--dry-run lists the steps and does none', async () => {
  const { docker, run, clone } = built();
  const { stdout } = await run('--dry-run');
  expect(stdout.match(/^\w+/gm)).toEqual(['clone', 'build', 'network', 'env', 'start']);
  expect(stdout).not.toContain('hush');
  expect([docker.calls(), existsSync(clone)]).toEqual([[], false]);
});

test('a failed build shows its output, masked, and runs nothing', async () => {
  const { docker, run } = built({
    script: `console.error('step 1 saw ' + process.env.NOTES_API_KEY); process.exit(1);`,
  });
  const stderr = expect.stringContaining('step 1 saw ********\nerror: docker could not build local/notes:1');
  expect(await run()).toMatchObject({ code: 1, stdout: '', stderr });
  expect(docker.calls()).toHaveLength(1);
});

test("a folder of the user's in the build directory is left alone", async () => {
  const { run, clone } = built({ files: { 'mcp_builds/notes/mine.txt': 'mine' } });
  expect((await run()).stderr).toContain('is not a clone that mcp-roster made');
  expect(readFile(clone, 'mine.txt')).toBe('mine');
});

test('a build context that is missing, or links out of the clone, is refused', async () => {
  const { docker, run, host } = built({ repository: { 'README.md': '' } });
  expect((await run()).stderr).toContain('https://example.com/team/notes has no app');
  symlinkSync(scratch(), join(host.folder, 'team/notes/app'));
  commitAll(join(host.folder, 'team/notes'));
  expect((await run()).stderr).toContain('is a link that leaves the clone');
  expect(docker.calls()).toEqual([]);
});

test("the image for the platform's CPU is run, with a warning about allow_hosts", async () => {
  const docker = recordingProgram('docker');
  const sources = ['amd64', 'arm64'].map((cpu) => ({
    type: 'image',
    image: `example/demo:${cpu}`,
    architecture: `linux-${cpu}`,
    docker: { allow_hosts: ['example.com:443'] },
  }));
  const result = await roster(['run', 'demo', '--platform', 'darwin-arm64'], {
    cwd: makeRegistry({ demo: entry({ sources }) }),
    env: docker.env,
  });
  expect(docker.calls().map(({ args }) => args)).toEqual([['run', '-i', '--rm', 'example/demo:arm64']]);
  expect(result.stderr).toContain('cannot enforce allow_hosts');
});
