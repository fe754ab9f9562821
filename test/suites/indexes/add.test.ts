// `add` against real index servers.
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { roster } from '../../support/cli.ts';
import { makeRegistry, readFile } from '../../support/registry.ts';
import { certificate, imageRegistry, user, verdaccio } from './servers.ts';

async function add(args, env) {
  const root = makeRegistry();
  const run = await roster(['add', ...args, '--domain', 'code', '--safety-level', 'low', '--root', root], { env });
  return { ...run, entry: run.code === 0 && parse(readFile(root, 'registry/servers/tides/server.yaml')) };
}

test("an npm package, by the user's registry for its scope and the user's token", async () => {
  const about = { description: 'Tells the tides.', license: 'MIT', repository: 'github:sea/tides' };
  const { origin, npmrc } = await verdaccio([{ name: '@inside/tides-mcp', version: '1.0.0', bin: 'cli.js', ...about }]);
  const scope = `registry=${origin}/nowhere\n@inside:registry=${origin}\n`;
  const { entry } = await add(['npm:@inside/tides-mcp', '--min-age', '0'], user(scope + npmrc));
  expect(entry).toMatchObject({ ...about, repository: 'https://github.com/sea/tides' });
  expect(entry.sources).toEqual([{ type: 'npm', package: '@inside/tides-mcp', version: '1.0.0' }]);
  expect((await add(['npm:@inside/tides-mcp'], user(scope + npmrc))).stderr).toContain('less than a day old');
  expect((await add(['npm:@inside/tides-mcp'], user(scope))).stderr).toContain('its index wants credentials');
});

test('an image, with its digest, CPUs and labels', async () => {
  const { host, push } = await imageRegistry(certificate());
  const labels = { 'org.opencontainers.image.description': 'Tides.', 'org.opencontainers.image.licenses': 'MIT' };
  const digest = await push('public/tides', '1.10.0', ['amd64', 'unknown'], labels);
  await push('public/tides', '1.9.0', ['amd64']);
  const latest = await push('public/tides', 'latest', ['amd64', 'arm64'], labels);
  const name = `${host}/public/tides`;
  const env = user('');
  expect((await add([`image:${name}`], env)).entry).toMatchObject({
    description: 'Tides.',
    license: 'MIT',
    sources: [{ image: `${name}:1.10.0@${digest}`, architecture: ['linux-amd64'] }],
  });
  const { entry } = await add([`image:${name}:latest`], env);
  expect(entry.sources).toEqual([{ type: 'image', image: `${name}:latest@${latest}` }]);
  expect((await add([`image:${name}:2.0.0`], env)).stderr).toContain('was not found');
  expect((await add([`image:${host}/pubilc/tides`], env)).stderr).toContain('does not exist, or its index wants');
});
