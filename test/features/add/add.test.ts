import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { problemWithAnswers } from '../../../scripts/features/add/entry.ts';
import { validate } from '../../../scripts/index.ts';
import { loadRegistry } from '../../../scripts/workspace/load.ts';
import { roster } from '../../support/cli.ts';
import { GITHUB_TOKEN } from '../../support/marked.ts';
import { entry, makeRegistry, readFile } from '../../support/registry.ts';

const FILE = 'registry/servers/wiki/server.yaml';
const BASICS = ['--description', 'Note: reads #pages.', '--domain', 'code', '--safety-level', 'low'];
const add = (root, ...args) => roster(['add', 'wiki', '--root', root, ...args]);

test.each([
  [[], { name: 'wiki', description: 'Note: reads #pages.', status: 'stub' }],
  [
    ['--status', 'active', '--npm', '@example/wiki@1.10.0', '--env', 'WIKI_TOKEN', '--arg', '--space=${SPACE}'],
    {
      inputs: { WIKI_TOKEN: { secret: true }, SPACE: {} },
      sources: [
        {
          type: 'npm',
          package: '@example/wiki',
          version: '1.10.0',
          args: ['--space=${SPACE}'],
          env: { WIKI_TOKEN: '${WIKI_TOKEN}' },
        },
      ],
    },
  ],
  [['--status', 'testing', '--pypi', 'wiki==1.10'], { sources: [{ type: 'pypi', package: 'wiki', version: '1.10' }] }],
  [
    ['--status', 'active', '--url', 'https://example.com/sse', '--auth', 'bearer'],
    {
      inputs: { WIKI_TOKEN: { secret: true } },
      sources: [{ transport: 'sse', headers: { Authorization: 'Bearer ${WIKI_TOKEN}' } }],
    },
  ],
])('%j writes an entry with no findings', async (flags, expected) => {
  const root = makeRegistry();
  expect(await add(root, ...BASICS, ...flags)).toMatchObject({ code: 0, stdout: `Wrote ${FILE}\n` });
  expect(parse(readFile(root, FILE))).toMatchObject(expected);
  expect(validate({ root }).diagnostics).toEqual([]);
});

test('writes a secret input in place of a credential', async () => {
  const root = makeRegistry();
  const flags = ['--status', 'active', '--url', 'https://example.com', '--header', 'X-Api-Key: tr0ub4dor-3'];
  const { stderr } = await add(root, ...BASICS, ...flags);
  expect(parse(readFile(root, FILE))).toMatchObject({
    inputs: { WIKI_API_KEY: { secret: true } },
    sources: [{ headers: { 'X-Api-Key': '${WIKI_API_KEY}' } }],
  });
  expect(stderr).toContain('the secret input WIKI_API_KEY');
  expect(stderr).not.toContain('tr0ub4dor');
});

test.each([
  [{ npm: 'wiki' }, undefined],
  [{ env: [] }, undefined],
  [{ npm: 'Not A Package' }, '"Not A Package" is not a valid npm package name'],
  [{ env: ['A=b'] }, '--env and --secret take a name only'],
])('a prompt judges the answer %j on its own', (answers, problem) => {
  expect(problemWithAnswers(loadRegistry(makeRegistry()).registry, 'wiki', answers)).toBe(problem);
});

test('without a terminal, names every missing flag', async () => {
  expect(await add(makeRegistry(), '--npm', 'wiki')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('add needs --description, --domain, --safety-level and --status'),
  });
});

test.each([
  ['a misspelt domain', ['--domain', 'cdoe'], 'did you mean "code"?'],
  ['an image that is not valid', ['--status', 'active', '--image', 'wiki'], 'not a valid image'],
  [
    'a token in a header',
    ['--status', 'active', '--url', 'https://example.com', '--header', `Authorization: Bearer ${GITHUB_TOKEN}`],
    'a GitHub token',
  ],
])('writes nothing that would not pass: %s', async (_, flags, reason) => {
  const root = makeRegistry();
  const { code, stderr } = await add(root, ...BASICS, ...flags);
  expect([code, existsSync(join(root, 'registry/servers/wiki'))]).toEqual([1, false]);
  expect(stderr).toContain(reason);
  expect(stderr).not.toContain(GITHUB_TOKEN);
});

test.each([
  ['an entry that does not parse', { wiki: 'not: [an entry' }],
  ['the server that replaced it', { pages: entry({ replaces: ['wiki'] }) }],
])('refuses an id that is taken by %s', async (_, servers) => {
  expect(await add(makeRegistry(servers), ...BASICS)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is taken'),
  });
});

test('refuses an id that would leave its folder', async () => {
  expect((await roster(['add', '../wiki', '--root', makeRegistry(), ...BASICS])).code).toBe(2);
});
