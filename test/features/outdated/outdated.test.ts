import { expect, test } from 'vitest';
import { roster } from '../../support/cli.ts';
import { digestOf, manifestOf, pagedImageRegistry } from '../../support/images.ts';
import { deadOrigin, packument, pages, pythonProject } from '../../support/indexes.ts';
import { entry, makeRegistry } from '../../support/registry.ts';

/** Each case is a source, and then its verdict, the latest version and a part of the detail. */
async function expectStandings(cases, { settings, flags = [] } = {}) {
  const servers = Object.entries(cases).map(([id, [source]]) => [id, entry({ sources: [source] })]);
  const root = makeRegistry(Object.fromEntries(servers), { 'registry/config.yaml': settings ?? null });
  const run = await roster(['outdated', '--format', 'json', '--root', root, ...flags]);
  const found = run.json().results.map(({ id, verdict, latest, detail = '' }) => [id, [verdict, latest, detail]]);
  const wanted = Object.entries(cases).map(([id, [, verdict, latest, detail = '']]) => [
    id,
    [verdict, latest, expect.stringContaining(detail)],
  ]);
  expect(Object.fromEntries(found)).toEqual(Object.fromEntries(wanted));
  return run;
}

test('npm pins, each package asked for once', async () => {
  const index = await pages({
    '/tides': packument(
      { '1.9.0': {}, '1.10.0': {}, '2.0.0-rc.1': {}, '2.0.0-rc.2': {} },
      { 'dist-tags': { latest: '1.10.0' } },
    ),
    '/young': packument({ '1.0.0': {}, '1.1.0': { age: 5 }, '1.2.0': { age: 1 } }),
    '/old': packument({
      '1.0.0': { deprecated: 'it loses data' },
      '1.0.1': {},
      '1.0.2': { deprecated: 'so does this' },
    }),
    '/locked': 401,
    '/busy': 429,
    '/broken': 500,
  });
  const npm = (name, version, more) => ({ type: 'npm', package: name, version, index: index.origin, ...more });
  const command = { type: 'command', command: 'npx', args: ['-y', '--registry', index.origin, 'tides@1.9.0'] };
  const { code } = await expectStandings(
    {
      behind: [npm('tides', '1.9.0'), 'outdated', '1.10.0'],
      'on-a-command-line': [command, 'outdated', '1.10.0'],
      stable: [npm('tides', '1.10.0'), 'current', '1.10.0'],
      'pre-release': [npm('tides', '2.0.0-rc.1'), 'outdated', '2.0.0-rc.2'],
      range: [npm('tides', '^1.0.0'), 'unpinned', '1.10.0'],
      held: [npm('tides', '1.9.0'), 'held', '1.10.0', 'It drops exports.'],
      'behind-a-young-one': [npm('young', '1.0.0'), 'outdated', '1.1.0', '1.2.0 is 1 day old'],
      waiting: [npm('young', '1.1.0'), 'waiting', '1.2.0', 'the minimum age is 3 days'],
      deprecated: [npm('old', '1.0.0'), 'deprecated', '1.0.1', 'it loses data'],
      'held-and-deprecated': [npm('old', '1.0.0'), 'deprecated', '1.0.1', 'held: Later.'],
      'no-version': [npm('tides', '1.9.1'), 'gone', '1.10.0', 'not its version 1.9.1'],
      'no-package': [npm('tide', '1.0.0'), 'gone', null],
      private: [npm('tide', '1.0.0', { private: true }), 'unknown', null, 'it is private'],
      refused: [npm('locked', '1.0.0'), 'unknown', null, 'wants credentials'],
      limited: [npm('busy', '1.0.0'), 'unknown', null, 'limits our rate'],
      failing: [npm('broken', '1.0.0'), 'unknown', null, 'did not answer'],
      dead: [npm('tides', '1.0.0', { index: await deadOrigin() }), 'unknown', null, 'did not answer'],
    },
    { settings: { updates: { hold: { held: 'It drops exports.', 'held-and-deprecated': 'Later.' } } } },
  );
  expect(code).toBe(1);
  expect(index.requests.filter(({ url }) => url === '/tides')).toHaveLength(1);
});

test("PyPI pins, in Python's order, with --min-age and exit 0", async () => {
  const releases = {
    '1.0': { yanked: 'it loses data' },
    '1.9': {},
    '1.10.post1': { age: 1 },
    '2.0b1': {},
    '1.11': { yanked: true },
  };
  const { origin } = await pages(pythonProject('tides-mcp', releases));
  const pypi = (version) => ({ type: 'pypi', package: 'Tides_MCP', version, index: `${origin}/simple` });
  const { code } = await expectStandings(
    {
      behind: [pypi('1.9.0'), 'outdated', '1.10.post1'],
      newest: [pypi('1.10.post1'), 'current', '1.10.post1'],
      yanked: [pypi('1.0'), 'deprecated', '1.10.post1', 'yanked: it loses data'],
    },
    { flags: ['--min-age', '0'] },
  );
  expect(code).toBe(0);
});

test('crates and NuGet packages', async () => {
  const lines = [{ vers: '0.9.0', yanked: true }, { vers: '0.10.0' }, { vers: '0.11.0-beta.1' }];
  const leaf = (version, more) => ({ catalogEntry: { version, published: '2020-01-01T00:00:00Z', ...more } });
  const index = await pages({
    '/ti/de/tides': lines.map((line) => JSON.stringify(line)).join('\n'),
    '/index.json': (_, response) =>
      response.end(
        JSON.stringify({ resources: [{ '@type': 'RegistrationsBaseUrl/3.6.0', '@id': `${index.origin}/all/` }] }),
      ),
    '/all/sea.tides/index.json': {
      items: [{ items: [leaf('1.0.0', { listed: false }), leaf('1.0.0.1'), leaf('2.0.0-preview')] }],
    },
  });
  const crate = (version) => ({ type: 'cargo', package: 'tides', version, index: index.origin });
  const nuget = (version) => ({ type: 'nuget', package: 'Sea.Tides', version, index: `${index.origin}/index.json` });
  await expectStandings({
    crate: [crate('0.10.0'), 'current', '0.10.0'],
    yanked: [crate('0.9.0'), 'gone', '0.10.0', 'yanked'],
    nuget: [nuget('1.0.0.1'), 'current', '1.0.0.1'],
    unlisted: [nuget('1.0.0'), 'deprecated', '1.0.0.1', 'unlisted'],
  });
});

test('image tags over several pages, and digests', async () => {
  const tags = ['1.10.0', '1.10.0-alpine', '1.9.0', '1.9.0-alpine', '2.0.0-rc1', 'latest', 'nightly-7', '1.11.0'];
  const { host } = await pagedImageRegistry({ 'sea/tides': tags });
  const image = (version) => ({ type: 'image', image: `${host}/sea/tides:${version}` });
  const digest = (tag) => digestOf(manifestOf('sea/tides', tag));
  await expectStandings({
    behind: [image('1.9.0'), 'outdated', '1.11.0', 'no dates'],
    variant: [image('1.9.0-alpine'), 'outdated', '1.10.0-alpine'],
    'with-digest': [image(`1.9.0@${digest('1.9.0')}`), 'outdated', `1.11.0@${digest('1.11.0')}`],
    'moved-tag': [image(`latest@${digest('1.9.0')}`), 'outdated', `latest@${digest('latest')}`, 'was moved'],
    'same-digest': [image(`latest@${digest('latest')}`), 'current', `latest@${digest('latest')}`],
    moving: [image('latest'), 'unpinned', '1.11.0'],
    removed: [image('1.8.0'), 'gone', '1.11.0'],
  });
});

test('the table lists what is not current, and a stub is left out unless it is named', async () => {
  const { host } = await pagedImageRegistry({ 'sea/tides': ['1.0.0', '2.0.0'] });
  const pinned = (tag, fields) => entry({ sources: [{ type: 'image', image: `${host}/sea/tides:${tag}` }], ...fields });
  const root = makeRegistry({
    behind: pinned('1.0.0'),
    fresh: pinned('2.0.0'),
    planned: pinned('1.0.0', { status: 'stub' }),
  });
  const { stdout, stderr } = await roster(['outdated', '--root', root]);
  expect(stdout).toMatch(
    /^Verdict.*\noutdated +behind +image +1\.0\.0 +2\.0\.0.*\n\n2 pins: 1 outdated, 1 current\.\n$/,
  );
  expect(stderr).toContain('Left out 1 stub');
  expect((await roster(['outdated', 'planned', '--root', root])).stdout).toContain('planned');
});
