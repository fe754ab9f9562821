import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git, roster } from '../../support/cli.ts';
import { entry, makeRegistry, scratch } from '../../support/registry.ts';

const REVIEWERS = {
  'registry/config.yaml': { reviewers: { default: ['@example/platform'], restricted: ['@example/security'] } },
};
const owners = ['@example/finance', 'books@example.com'];

async function exported(root) {
  const { stdout, stderr } = await roster(['export', '--to', 'codeowners', '--root', root]);
  return { stderr, lines: stdout.split('\n').filter((line) => /^[^#]/.test(line)) };
}

test('routes entries to their owners, and what is restricted to its reviewers alone, with the settings last', async () => {
  const servers = {
    ledger: entry({ owners, path: 'servers/ledger' }),
    payroll: entry({ owners, safety_level: 'restricted' }),
    poster: entry({ owners, tools: { post: { description: 'Posts.', safety_level: 'restricted' } } }),
    wiki: entry(),
  };
  expect((await exported(makeRegistry(servers, { ...REVIEWERS, 'servers/ledger/main.py': '' }))).lines).toEqual([
    '* @example/platform',
    '/generated/',
    '/.changeset/*.md',
    '/registry/servers/ledger/ @example/finance books@example.com',
    '/servers/ledger/ @example/finance books@example.com',
    '/registry/servers/payroll/ @example/security',
    '/registry/servers/poster/ @example/security',
    '/registry/config.yaml @example/security',
    '/package.json @example/security',
    '/package-lock.json @example/security',
    '/.github/ @example/security',
  ]);
});

test("an entry's text cannot add a rule, or claim another folder", async () => {
  const sly = entry({
    owners: ['@example/finance\n* @example/other', 'Finance team', '@example/books'],
    path: 'servers/other',
  });
  const { lines, stderr } = await exported(makeRegistry({ ledger: sly }, { 'servers/other/main.py': '' }));
  expect(lines, stderr).toEqual(['/registry/servers/ledger/ @example/books']);
  expect(stderr).toContain('"Finance team" is left out');
});

test('a registry in a subfolder is named from the top of its repository', async () => {
  const top = scratch();
  git(top, 'init');
  cpSync(makeRegistry({ ledger: entry({ owners }) }, REVIEWERS), join(top, 'mcp list'), { recursive: true });
  const { lines } = await exported(join(top, 'mcp list'));
  expect(lines[0]).toBe('/mcp\\ list/ @example/platform');
  expect(lines).toContain('/mcp\\ list/registry/config.yaml @example/security');
});
