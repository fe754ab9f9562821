// Answers that the real servers of test/suites/indexes do not give, and the indexes of which it has none.
import { describe, expect, test } from 'vitest';
import { referralFault } from '../../scripts/core/network.ts';
import { askIndex, namesItsIndex } from '../../scripts/runtime/indexes/index.ts';
import { repositoryOf } from '../../scripts/runtime/indexes/oci.ts';
import { deadOrigin, pages, redirectTo } from '../support/indexes.ts';

const ask = (source, env = {}) => askIndex(source, { env, signal: new AbortController().signal, report: () => {} });
const labelOf = async (source) => {
  const { outcome, release } = await ask(source);
  return release?.label ?? outcome;
};

describe('a Python index', () => {
  const FILES = [
    { filename: 'tide-tables-1.0.tar.gz' },
    { filename: 'tide_tables-1.1.0-py3-none-any.whl' },
    { filename: 'tide_tables-1.2.0-py3-none-any.whl', yanked: 'wrong tides > 3 m' },
    { filename: 'tide_tables-2.0.0rc1-cp312-abi3-manylinux_2_17_x86_64.manylinux2014_x86_64.whl', yanked: false },
    { filename: 'tide_tables-2.0.0rc1-cp312-abi3-macosx_11_0_universal2.whl' },
  ];
  const link = ({ filename, yanked }) =>
    `<A href="../../f/${filename}#sha256=00" data-requires-python=">=3.9"${yanked ? ` data-yanked="${yanked}"` : ''}>\n${filename}</A>`;

  test.each([
    ['JSON', { files: FILES }],
    ['HTML', `<html><body>${FILES.map(link).join('<br>')}</body></html>`],
  ])('is read as %s, by the rules of Python for names, versions and yanks', async (_, page) => {
    const { origin } = await pages({ '/simple/tide-tables/': page });
    const source = { type: 'pypi', package: 'Tide_.Tables[cli]', index: `${origin}/simple/` };
    const wanted = {
      '1.0.0': 'tide-tables 1.0',
      '1.2.0': 'tide-tables 1.2.0',
      latest: 'tide-tables 1.1.0',
      '1.*': 'tide-tables 1.1.0',
      '>=1, <1.1': 'tide-tables 1.0',
      '2.0.0-RC1': 'tide-tables 2.0.0rc1',
      '~=1.2': 'absent',
      '2.0.0': 'absent',
      nonsense: 'absent',
    };
    for (const [version, label] of Object.entries(wanted))
      expect([version, await labelOf({ ...source, version })]).toEqual([version, label]);
    expect((await ask({ ...source, version: '2.0.0rc1' })).release.platforms).toEqual([
      'linux-amd64',
      'darwin-amd64',
      'darwin-arm64',
    ]);
    expect((await ask({ ...source, version: '1.0' })).release.platforms).toHaveLength(6);
    expect(await labelOf({ ...source, package: 'tide-table' })).toBe('absent');
  });

  test('that the user set for uv is the default, and its password goes there alone and into no message', async () => {
    const mirror = await pages({});
    const own = await pages({ '/simple/tides/': redirectTo(`${mirror.origin}/tides/`) });
    const UV_DEFAULT_INDEX = `ours=${own.origin.replace('//', '//me:p%40ss@')}/simple`;
    const answer = await ask({ type: 'pypi', package: 'tides' }, { UV_DEFAULT_INDEX });
    expect(answer).toEqual({ outcome: 'absent', reason: `${mirror.origin}/tides/ answered HTTP 404` });
    expect(own.requests[0].headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
    expect(mirror.requests[0].headers.authorization).toBeUndefined();
  });
});

test('a NuGet index is found through its service index, and equal versions are one', async () => {
  const { origin } = await pages({
    '/v3/index.json': { resources: [{ '@type': 'PackageBaseAddress/3.0.0', '@id': '/flat/' }] },
    '/flat/example.tides/index.json': { versions: ['1.10.0', '1.2.0', '1.2.0.7', '2.0.0-beta.1'] },
  });
  const source = { type: 'nuget', package: 'Example.Tides', index: `${origin}/v3/index.json` };
  const versions = ['1.2', '1.2.0.0', '1.2.0.7', '2.0.0-Beta.1+abc', '1.*', '2.0.0', '3.*'];
  expect(await Promise.all(versions.map((version) => labelOf({ ...source, version })))).toEqual([
    ...['1.2.0', '1.2.0', '1.2.0.7', '2.0.0-beta.1', '1.10.0'].map((version) => `Example.Tides ${version}`),
    'absent',
    'absent',
  ]);
  expect(await labelOf({ ...source, package: 'Example.Tide' })).toBe('absent');
});

test('a crate is found in the folder for its name, unless it is yanked', async () => {
  const lines = '{"vers":"0.3.1"}\n{"vers":"0.3.2","yanked":true}\n{"vers":"1.0.0","yanked":false}\n';
  const { origin } = await pages({ '/1/t': lines, '/2/ti': lines, '/3/t/tid': lines, '/ti/de/tides': lines });
  const crate = (name, version) => labelOf({ type: 'cargo', package: name, version, index: origin });
  for (const name of ['t', 'ti', 'tid', 'Tides']) expect(await crate(name)).toBe(`${name} 1.0.0`);
  expect(await crate('tides', '0.3')).toBe('tides 0.3.1');
  expect(await crate('tides', '>=0.2, <1')).toBe('tides 0.3.1');
  expect(await crate('tides', '0.3.2')).toBe('absent');
});

describe('an image', () => {
  const challenge = (realm) => (_, response) =>
    response.writeHead(401, { 'www-authenticate': `Bearer realm="${realm}",service="images"` }).end();
  const imageAt = ({ origin }) => ({ type: 'image', image: `${new URL(origin).host}/team/tides:1` });

  test.each([
    ['team/tides', /\/v2\/team\/tides$/, true],
    ['tides', /\/v2\/library\/tides$/, true],
    ['images.example.com/tides', /^https:\/\/images\.example\.com\/v2\/tides$/, false],
    ['images:5000/a/b/c', /^https:\/\/images:5000\/v2\/a\/b\/c$/, false],
    ['localhost/tides', /^http:\/\/localhost\/v2\/tides$/, false],
  ])('named %s is looked for where Docker would look', (name, url, isDefault) => {
    expect(repositoryOf(name)).toEqual({ url: expect.stringMatching(url), isDefault });
    expect(namesItsIndex({ type: 'image', image: `${name}:1` })).toBe(!isDefault);
  });

  test('has its config read from wherever the registry keeps it, without the token', async () => {
    const storage = await pages({ '/blob': { os: 'linux', architecture: 'arm64' } });
    const registry = await pages({
      '/token': { access_token: 'granted' },
      '/v2/team/tides/manifests/1': (request, response) =>
        request.headers.authorization === 'Bearer granted'
          ? response.end('{ "config": { "digest": "sha256:ab" } }')
          : challenge('/token')(request, response),
      '/v2/team/tides/blobs/sha256:ab': redirectTo(`${storage.origin}/blob`),
    });
    expect((await ask(imageAt(registry))).release.platforms).toEqual(['linux-arm64', 'darwin-arm64', 'windows-arm64']);
    expect(storage.requests[0].headers.authorization).toBeUndefined();
  });

  test.each([
    ['a realm', challenge],
    ['a redirect', redirectTo],
  ])('is not followed to %s on plain http', async (_, pointTo) => {
    const registry = await pages({ '/v2/team/tides/manifests/1': pointTo('http://sign-in.example.test/token') });
    expect(await ask(imageAt(registry))).toEqual({
      outcome: 'unreachable',
      reason: expect.stringMatching(/points to http:\/\/sign-in\.example\.test, which is not https$/),
    });
  });
});

test('a server elsewhere may not send us to this machine', () => {
  const from = new URL('https://images.example.test/v2/');
  expect(referralFault(from, new URL('https://localhost/token'))).toContain('an address on this machine');
  expect(referralFault(from, new URL('https://sign-in.example.test/token'))).toBeUndefined();
});

describe.each([
  ['npm', (index) => ({ type: 'npm', package: 'tides', index })],
  ['pypi', (index) => ({ type: 'pypi', package: 'tides', index })],
  ['nuget', (index) => ({ type: 'nuget', package: 'tides', index })],
  ['cargo', (index) => ({ type: 'cargo', package: 'tides', index })],
  ['image', (index) => ({ type: 'image', image: `${new URL(index).host}/tides:1` })],
])('the index of a source of type %s', (_, sourceAt) => {
  const always = (answer) => pages(new Proxy({}, { get: () => answer }));

  test.each([
    ['404', 404, 'absent'],
    ['410', 410, 'absent'],
    ['401', 401, 'refused'],
    ['403', 403, 'refused'],
    ['429', 429, 'rate-limited'],
    ['503', 503, 'unreachable'],
    ['a sign-in page', '<html><a href="/sso">Sign in</a></html>', 'unreachable'],
    ['JSON of another kind', [{ status: 'up' }], 'unreachable'],
    ['redirects without end', redirectTo('/again'), 'unreachable'],
    ['half a body', (_, response) => response.writeHead(200).write('{', () => response.destroy()), 'unreachable'],
  ])('that answers with %s', async (_, answer, outcome) => {
    const { origin } = await always(answer);
    expect(await ask(sourceAt(origin))).toEqual({ outcome, reason: expect.stringContaining(origin) });
  });

  test('that is down gives the reason', async () => {
    expect(await ask(sourceAt(await deadOrigin()))).toEqual({
      outcome: 'unreachable',
      reason: expect.stringContaining('ECONNREFUSED'),
    });
  });
});

test.each([
  ['an option of uv', { type: 'pypi', runtime_args: [['--extra-index-url', 'https://wheels.example.test']] }, {}],
  ['an option of npm', { type: 'npm', runtime_args: ['--@team:registry=https://npm.example.test'] }, {}],
  ['an option of cargo', { type: 'cargo', runtime_args: ['--git', 'https://git.example.test/tides'] }, {}],
  ["the source's variable", { type: 'pypi', env: { UV_INDEX: 'https://wheels.example.test' } }, {}],
  ["the user's variable", { type: 'pypi' }, { UV_EXTRA_INDEX_URL: 'https://wheels.example.test' }],
])('no index is asked when %s names another, which may have the package', async (_, fields, env) => {
  const index = await pages({});
  expect((await ask({ package: 'tides', index: index.origin, ...fields }, env)).outcome).toBe('not-asked');
  expect(index.requests).toEqual([]);
});
