import { describe, expect, test } from 'vitest';
import { createSearch, loadRegistryCatalog } from '../../../scripts/index.ts';
import { roster } from '../../support/cli.ts';
import { FULL_REGISTRY } from '../../support/full-registry.ts';
import { entry, makeRegistry } from '../../support/registry.ts';

const SERVERS = {
  actions: entry({
    name: 'GitHub Actions for GitHub',
    description: 'GitHub runs, GitHub logs.',
    tags: ['github', 'ci'],
    domain: 'code',
  }),
  github: entry({
    name: 'Forge',
    description: 'Issues and pull requests.',
    domain: 'code',
    safety_level: 'high',
    replaces: ['octo'],
  }),
  'github-stats': entry({ name: 'GitHub stats', description: 'Counts stars.', status: 'deprecated' }),
  postgresql: entry({
    name: 'Café DB',
    description: '台帳を検索します',
    tools: { explain_query: { description: 'Explains.' } },
  }),
  winonly: entry({ sources: [{ type: 'command', command: 'a', architecture: 'windows-amd64' }] }),
};

describe('search', () => {
  test.each(['github', 'GitHub', 'git hub', 'githbu', 'gihub', 'octo'])(
    '%j puts the server called github first',
    (query) => {
      const search = createSearch(loadRegistryCatalog({ root: makeRegistry(SERVERS) }));
      expect(search(query)[0].id).toBe('github');
    },
  );

  test.each([
    ['pull request', ['github']],
    ['github stars', ['github-stats']],
    ['cafe', ['postgresql']],
    ['sql', ['postgresql']],
    ['検索', ['postgresql']],
    ['explain', ['postgresql']],
    ['something for Postgres', ['postgresql']],
    ['I need a tool to count stars', ['github-stats']],
    ['psotgres', ['postgresql']],
    ['plul', ['github']],
    ['github satrs', ['github-stats']],
    ['something for zebras', []],
    ['github zebra', []],
    ['(.*', []],
    [' ', Object.keys(SERVERS)],
  ])('%j finds %j', (query, ids) => {
    const search = createSearch(loadRegistryCatalog({ root: makeRegistry(SERVERS) }));
    expect(search(query).map(({ id }) => id)).toEqual(ids);
  });

  test.each([
    [['github', '--safety-level', 'high'], ['github']],
    [['--domain', 'code', '--tag', 'CI'], ['actions']],
    [['--status', 'deprecated'], ['github-stats']],
    [['ledger', '--platform', 'linux-arm64'], []],
    [['github', '--limit', '1'], ['github']],
  ])('filters %j', async (args, ids) => {
    const { results } = (await roster(['search', ...args, '--root', makeRegistry(SERVERS), '--format', 'json'])).json();
    expect(results.map(({ id }) => id)).toEqual(ids);
  });

  test('finds tools that belong to no server', async () => {
    const { stdout } = await roster(['search', 'rates', '--root', makeRegistry({}, FULL_REGISTRY)]);
    expect(stdout).toBe(
      'ID           DOMAIN   STATUS   SAFETY  DESCRIPTION\nrates.today  finance  testing  low     From the flat list.\n',
    );
  });
});

describe('show', () => {
  const show = (...args) => roster(['show', ...args, '--root', makeRegistry({}, FULL_REGISTRY)]);

  test('prints inputs, sources, tools and the rest, also under a former id', async () => {
    const { stdout, stderr } = await show('books');
    expect(stderr).toBe('books is now called ledger.\n');
    for (const part of [
      'Ledger (ledger)',
      'TOKEN    required, secret',
      'package: ledger',
      'post   restricted  destructive  Posts one entry.',
      'cost_centre: 7',
    ]) {
      expect(stdout).toContain(part);
    }
  });

  test('gives a server with its tools, or one tool, as JSON', async () => {
    expect((await show('ledger', '--format', 'json')).json().tools).toHaveLength(3);
    expect((await show('ledger.post', '--format', 'json')).json().input_schema.required).toEqual(['amount']);
  });

  test('suggests an id', async () => {
    expect(await show('legder')).toMatchObject({
      code: 2,
      stderr: 'error: there is no server "legder"\n  help: did you mean "ledger"?\n',
    });
  });
});
