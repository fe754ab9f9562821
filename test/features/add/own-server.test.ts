// The scaffolded server itself needs npm's packages, so the package suite runs it.
import { globSync } from 'glob';
import semver from 'semver';
import { expect, test } from 'vitest';
import { PROJECT, roster } from '../../support/cli.ts';
import { makeRegistry, readFile, scratch } from '../../support/registry.ts';

const LINE = 'add notes --scaffold --description Notes. --safety-level low --domain'.split(' ');
const WORKSPACES = {
  'package.json': { name: 'ours', workspaces: ['servers/*'] },
  'package-lock.json': { name: 'ours', lockfileVersion: 3, packages: {} },
};
const contents = (root) =>
  globSync('**', { cwd: root, dot: true, nodir: true })
    .sort()
    .map((file) => [file, readFile(root, file)]);

test.each([
  ['npm has no packages', ['code'], {}, 'nothing was written: npm could not write servers/notes/package-lock.json'],
  ['npm has none for a workspace', ['code'], WORKSPACES, 'nothing was written: npm could not write package-lock.json'],
  ['the entry would not pass', ['cod'], {}, 'did you mean "code"?'],
  ['the folder is taken', ['code'], { 'servers/notes/main.py': '' }, 'servers/notes exists already'],
  ['another source is given', ['code', '--npm', 'notes@1.0.0'], {}, 'give --scaffold or --npm, not both'],
])('when %s, --scaffold says so and leaves nothing', async (_, more, files, message) => {
  const root = makeRegistry({}, files);
  const before = contents(root);
  const env = { npm_config_offline: 'true', npm_config_cache: scratch() };
  const { code, stderr } = await roster([...LINE, ...more], { cwd: root, env });
  expect(stderr).toContain(message);
  expect(code).not.toBe(0);
  expect(contents(root)).toEqual(before);
});

test('the scaffold asks for the major versions that this project is tested with', () => {
  const majors = (file) => {
    const { dependencies, devDependencies } = JSON.parse(readFile(PROJECT, file));
    const { zod: _zod, ...ranges } = { ...dependencies, ...devDependencies };
    return Object.entries(ranges).map(([name, range]) => `${name}@${semver.minVersion(range).major}`);
  };
  expect(majors('package.json')).toEqual(expect.arrayContaining(majors('templates/scaffold/package.json')));
});
