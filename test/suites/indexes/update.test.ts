// A new version, from its publication to a green check, against real index servers. It needs uv on the PATH too.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git, rosterProcess } from '../../support/cli.ts';
import { commitAll, committed } from '../../support/git.ts';
import { dockerRunning } from '../../support/images.ts';
import { pages, pythonProject } from '../../support/indexes.ts';
import { SCRIPTED_SERVER, server } from '../../support/probe.ts';
import { makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';
import { tool } from '../../support/upstream.ts';
import { certificate, gitBackend, httpsServer, imageRegistry, user, verdaccio } from './servers.ts';

const scriptOf = (version) => ({ tools: [tool('high'), tool('forecast', { description: `Forecast ${version}.` })] });

/** A module that serves that version's tools. */
const nodeServer = (version) =>
  `process.argv[2] = ${JSON.stringify(JSON.stringify(scriptOf(version)))};\nimport(${JSON.stringify(SCRIPTED_SERVER)});\n`;

/** Locks a source at version 1, has `publish` bring out version 2, and follows it. `publish` gives the new pin. */
async function follow(source, publish, env) {
  const root = makeRegistry({ tides: server(source) }, { 'package.json': { name: 'ours', version: '1.0.0' } });
  async function cli(...args) {
    const run = await rosterProcess([...args, '--root', root], { env });
    expect(run.code, run.stdout + run.stderr).toBe(0);
    return run;
  }
  const resultOf = async (...args) => (await cli(...args, '--min-age', '0', '--format', 'json')).json().results[0];
  await cli('probe', 'tides', '--write');
  await cli('generate');
  git(committed(root), 'switch', '--create', 'update');
  expect((await resultOf('outdated')).verdict).toBe('current');

  const to = await publish();
  expect(await resultOf('outdated')).toMatchObject({ verdict: 'outdated', latest: to });
  expect(await resultOf('update', 'tides')).toMatchObject({ outcome: 'updated', to });
  const [changeset] = readdirSync(join(root, '.changeset'));
  expect(readFile(root, '.changeset', changeset)).toMatch(/tides\.forecast: description.*Forecast 2/);
  expect((await cli('check')).stdout).toMatch(/passed +probe +1 started/);
}

test('from Verdaccio', async () => {
  const { origin, publish } = await verdaccio([]);
  const release = (major) => publish({ name: 'tides', version: `${major}.0.0`, bin: 'cli.js' }, nodeServer(major));
  await release(1);
  await follow(
    { type: 'npm', package: 'tides', version: '1.0.0' },
    () => release(2).then(() => '2.0.0'),
    user(`registry=${origin}\n`),
  );
});

test('from a PyPI index, with uv', async () => {
  const code = (major) =>
    `import os\ndef tides():\n    os.execv(${JSON.stringify(process.execPath)}, ["node", "-e", ${JSON.stringify(nodeServer(major))}, "-"])\n`;
  const answers = pythonProject('tides', { '1.0': { code: code(1) } });
  const { origin } = await pages(answers);
  const publish = () => {
    Object.assign(answers, pythonProject('tides', { '1.0': { code: code(1) }, '2.0': { code: code(2) } }));
    return '2.0';
  };
  await follow({ type: 'pypi', package: 'tides', version: '1.0', index: `${origin}/simple` }, publish, user(''));
});

// No engine can start a container here, so a stand-in for docker runs what the image would.
test("from Docker's registry, with its digest", async () => {
  const { host, push } = await imageRegistry(certificate());
  const release = async (major) =>
    `${major}.0.0@${await push('public/tides', `${major}.0.0`, ['amd64', 'arm64'], { major: `${major}` })}`;
  const env = { ...user(''), ...dockerRunning({ '1.0.0': scriptOf(1), '2.0.0': scriptOf(2) }) };
  await follow({ type: 'image', image: `${host}/public/tides:${await release(1)}` }, () => release(2), env);
});

test.each(['tag', 'commit'])('from a git repository, by %s', async (kind) => {
  const folder = scratch();
  const tides = committed(writeTree(join(folder, 'team/tides'), { 'README.md': 'Tides' }));
  const release = (major) => {
    git(
      commitAll(writeTree(tides, { 'main.cjs': nodeServer(major) })),
      'tag',
      '--annotate',
      '--message',
      'Out',
      `v${major}.0.0`,
    );
    return kind === 'tag' ? `v${major}.0.0` : git(tides, 'rev-parse', 'HEAD').trim();
  };
  const trust = certificate();
  const { origin } = await httpsServer(trust, gitBackend(folder));
  const source = {
    type: 'git',
    repository: `${origin}/team/tides`,
    ref: release(1),
    command: 'node',
    args: ['main.cjs'],
  };
  await follow(source, () => release(2), { ...user(''), ...trust.env });
});
