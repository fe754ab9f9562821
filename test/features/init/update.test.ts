import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { RELEASES } from '../../compatibility/recorded.ts';
import { git, PROJECT, roster } from '../../support/cli.ts';
import { commitAll, committed } from '../../support/git.ts';
import { readFile, scratch, writeTree } from '../../support/registry.ts';

const CHECKS = '.github/workflows/pull-request.yml';
const update = (root, ...flags) => roster(['init', '--update', ...flags], { cwd: root });
const manifestOf = (root) => JSON.parse(readFile(root, 'package.json'));

describe.each(RELEASES)('a registry that $name started', ({ initialised }) => {
  function registry(edit = () => ({})) {
    const root = scratch();
    cpSync(initialised, root, { recursive: true });
    return committed(writeTree(root, edit(root)));
  }

  test('gets the current workflows, scripts and guide, passes, and is then left alone', async () => {
    const root = registry((at) => ({ [CHECKS]: readFile(at, CHECKS).replaceAll('\n', '\r\n') }));
    expect((await update(root)).code).toBe(0);
    for (const name of readdirSync(join(PROJECT, '.github/workflows')).filter((file) => file !== 'toolchain.yml'))
      expect(readFile(root, '.github/workflows', name)).toBe(readFile(PROJECT, '.github/workflows', name));
    expect(readFile(root, 'CONTRIBUTING.md')).toContain('npm run check');
    expect(manifestOf(root).scripts).toMatchObject({ check: 'mcp-roster check', changeset: 'mcp-roster changeset' });
    expect((await roster(['check', '--write'], { cwd: root })).code).toBe(0);

    await update(commitAll(root));
    expect(git(root, 'status', '--short')).toBe('');
  });

  test('keeps all that its users edited or removed, and with --force loses only edits to workflows', async () => {
    const root = registry((at) => ({
      [CHECKS]: `${readFile(at, CHECKS)}# Ours.\n`,
      'CONTRIBUTING.md': 'Ask the platform team.\n',
      'package.json': readFile(at, 'package.json').replace('"mcp-roster validate"', '"mcp-roster validate --strict"'),
    }));
    rmSync(join(root, 'README.md'));
    const { stdout, stderr } = await update(root);
    expect(stdout).toContain(`Kept ${CHECKS}, which you have edited`);
    expect(stderr).toMatch(/pull-request\.yml may be out of date.*--force/);
    expect(readFile(root, CHECKS)).toContain('# Ours.');

    await update(root, '--force');
    expect(readFile(root, CHECKS)).toBe(readFile(PROJECT, CHECKS));
    expect(readFile(root, 'CONTRIBUTING.md')).toBe('Ask the platform team.\n');
    expect(manifestOf(root).scripts.validate).toBe('mcp-roster validate --strict');
    expect(existsSync(join(root, 'README.md'))).toBe(false);
  });

  test('gets a new copy of the tool, under a name that makes npm install it', async () => {
    const root = registry((at) => ({
      'vendor/mcp-roster-0.1.0.tgz': 'an older build',
      'package.json': readFile(at, 'package.json').replace(/git\+https[^"]+/, 'file:vendor/mcp-roster-0.1.0.tgz'),
    }));
    expect((await update(root)).stderr).toContain('Next: npm install && npm run check -- --write');
    const [tarball, ...others] = readdirSync(join(root, 'vendor'));
    expect([manifestOf(root).devDependencies['mcp-roster'], others]).toEqual([`file:vendor/${tarball}`, []]);
    expect(tarball).toMatch(/-[0-9a-f]{8}\.tgz$/);
  });
});

test('--force needs --update, and --update a registry that init set up', async () => {
  const root = writeTree(scratch(), { 'registry/config.yaml': '' });
  expect(await roster(['init', '--force'], { cwd: root })).toMatchObject({ code: 2 });
  expect(await update(root)).toMatchObject({ code: 2, stderr: expect.stringContaining('no package.json') });
});
