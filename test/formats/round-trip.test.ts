import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inputsUsedBy } from '../../scripts/model/launch/source-values.ts';
import { PLATFORMS } from '../../scripts/model/platform.ts';
import { entry, makeRegistry } from '../support/registry.ts';
import { roundTrip, SHA } from './support.ts';

const INPUTS = {
  API_TOKEN: { secret: true },
  FOLDER: {},
  REGION: { default: 'north', choices: ['north', 'south'] },
  PAGE_SIZE: { required: false },
  ROOTS: { multiple: true },
  VERBOSE: { required: false },
};

const some = (item, maxLength = 2) => fc.array(item, { maxLength });
const rarely = (item) => fc.oneof({ weight: 4, arbitrary: fc.constant(undefined) }, item);
const literal = fc.constantFrom(
  'serve',
  'a b',
  'é',
  '1.10',
  'true',
  '{braces}',
  'x=y',
  '$5',
  'a: "b"',
  '#1',
  '$${HOME}',
);
const required = fc.constantFrom('${FOLDER}', '${API_TOKEN}', 'at-${FOLDER}/x');
const settled = fc.constantFrom('${REGION}', '${PAGE_SIZE}', '${REGION}-${FOLDER}');
const value = fc.oneof({ weight: 3, arbitrary: literal }, { weight: 3, arbitrary: required }, settled);
const flag = fc.constantFrom('--mode', '--limit', '-d');
const argument = fc.oneof(
  { weight: 3, arbitrary: value },
  { weight: 3, arbitrary: fc.tuple(flag, value) },
  flag,
  fc.constantFrom(['--root', '${ROOTS}'], { when: 'VERBOSE', args: ['--verbose'] }, ['--range', '1', '${PAGE_SIZE}']),
);
const env = fc.oneof(
  fc.subarray(['API_TOKEN', 'FOLDER']).map((names) => Object.fromEntries(names.map((name) => [name, `\${${name}}`]))),
  fc.dictionary(fc.constantFrom('MODE', 'log-level', 'FOLDER'), value, { maxKeys: 2, noNullPrototype: true }),
);
const local = { args: some(argument, 3), env, architecture: rarely(fc.subarray([...PLATFORMS], { minLength: 1 })) };
const source = (type, fields) => fc.record({ type: fc.constant(type), ...fields }, { noNullPrototype: true });

const SOURCES = {
  remote: source('remote', {
    url: fc.constantFrom(
      'https://mcp.example.com/mcp',
      'https://example.com/sse',
      'https://${REGION}.example.com/a?b=c',
    ),
    transport: rarely(fc.constant('sse')),
    headers: fc.dictionary(fc.constantFrom('X-Team', 'X-Mode'), value, { maxKeys: 2, noNullPrototype: true }),
  }),
  npm: source('npm', {
    package: fc.constantFrom('ledger', '@example/ledger'),
    version: fc.constantFrom('1.4.0', '2.0.0-rc.1', '^1', undefined),
    bin: rarely(fc.constant('ledger-mcp')),
    index: rarely(fc.constant('https://packages.example.com/npm')),
    runtime_args: rarely(fc.constant(['--prefer-offline'])),
    ...local,
  }),
  pypi: source('pypi', {
    package: fc.constantFrom('ledger', 'ledger[cli]'),
    version: fc.constantFrom('1.4', '>=2', undefined),
    bin: rarely(fc.constant('ledger-mcp')),
    runtime_args: rarely(fc.constant(['--python', '3.12'])),
    ...local,
  }),
  image: source('image', {
    image: fc.constantFrom('example/ledger:1', `images.example.com:5000/ledger@sha256:${SHA}`),
    volumes: some(
      fc.constantFrom(
        '${FOLDER}:/data:ro',
        '/srv/My Files:/files',
        '~/notes:/notes',
        'cache:/cache',
        '${ROOTS}:${ROOTS}',
      ),
    ),
    docker: fc.constantFrom(
      {},
      {},
      { networks: ['none'] },
      { entrypoint: ['/bin/ledger', 'go'], privileged: true },
      { user: '1000', capabilities: { drop: ['ALL'] } },
    ),
    build: rarely(fc.constant({ repository: 'https://git.example.com/team/ledger.git', context: 'src' })),
    runtime_args: rarely(fc.constant(['--init', ['--memory', '1g']])),
    ...local,
  }).filter(({ image, build }) => !(build && image.includes('@'))),
  other: fc.oneof(
    source('mcpb', { url: fc.constant('https://example.com/ledger.mcpb'), sha256: fc.constant(SHA), ...local }),
    source('nuget', { package: fc.constant('Example.Ledger'), version: fc.constant('1.0.0'), ...local }),
    source('git', {
      repository: fc.constant('https://github.com/example/ledger'),
      command: fc.constantFrom('uv', undefined),
      ...local,
    }),
    source('command', { command: fc.constant('ledger-mcp'), cwd: rarely(fc.constant('/srv')), ...local }),
    source('npm', {
      package: fc.constant('ledger'),
      transport: fc.constant('sse'),
      endpoint: fc.constant('http://localhost:3000/${REGION}'),
      ...local,
    }),
  ),
};

function registryOf(kinds) {
  const sources = fc.array(fc.oneof(...kinds.map((kind) => SOURCES[kind])), { minLength: 1, maxLength: 2 });
  const toEntry = (list) => {
    const used = new Set(list.flatMap(inputsUsedBy));
    return entry({
      sources: list,
      inputs: Object.fromEntries(Object.entries(INPUTS).filter(([name]) => used.has(name))),
    });
  };
  return fc.array(sources.map(toEntry), { minLength: 1, maxLength: 25, size: 'max' });
}

const EVERY_KIND = Object.keys(SOURCES);

test.each([
  ['manager', ['image'], {}],
  ['mcp-servers', EVERY_KIND, {}],
  ['server-json', EVERY_KIND, {}],
  ['server-json', EVERY_KIND, { official: true }],
  ['remote-catalog', ['remote'], {}],
])('launch plans survive %s, apart from reported losses (%j %j)', async (to, kinds, options) => {
  let compared = 0;
  const property = fc.asyncProperty(registryOf(kinds), async (entries) => {
    let root = makeRegistry(Object.fromEntries(entries.map((one, index) => [`s${index}`, one])));
    // The first trip starts from entries as people write them, and the second from imported ones.
    for (let trip = 0; trip < 2 && root; trip++) {
      const { exported, next, refused, pairs } = await roundTrip(root, to, options);
      expect(refused).toEqual([]);
      for (const { id, before, after } of pairs) expect(after, id).toEqual(before);
      compared += pairs.length;
      root = exported.count > 0 ? next : undefined;
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 6, endOnFailure: true });
  expect(compared).toBeGreaterThan(20);
});
