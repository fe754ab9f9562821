import { describe, expect, test } from 'vitest';
import { findingsOf, imported } from './support.ts';

const PULLED = { type: 'registry', image: 'images.example.com/team/notes:1' };
const BUILT = {
  type: 'build',
  repository: 'https://git.example.com/team/notes.git',
  build_context: '.',
  image: 'local/notes:1',
};
const HANDSHAKE = {
  type: 'stdio_jsonrpc',
  method: 'initialize',
  params: { protocolVersion: '2024-11-05', capabilities: {}, clientInfo: { name: 'check', version: '1.0.0' } },
  expected_response: { jsonrpc: '2.0', result: { serverInfo: { name: 'notes' } } },
};
const server = (fields) => ({
  name: 'Notes',
  description: 'Keeps notes.',
  category: 'code',
  source: PULLED,
  ...fields,
});
const file = (fields, more) => ({ ...more, servers: { notes: server(fields) } });
const check = (fields, more) => findingsOf('servers.yaml', file(fields, more));
const errors = (fields) => check(fields).filter((one) => one.startsWith('error'));
const AT = '/servers/notes';

describe('valid', () => {
  test.each([
    ['a pulled image with a health test', { environment_variables: ['NOTES_TOKEN'], health_test: HANDSHAKE }],
    ['a built image', { source: { ...BUILT, dockerfile: 'docker/Dockerfile' }, startup_timeout: 20 }],
    ['the json health type', { health_test: { type: 'json' } }],
    [
      'docker settings',
      {
        docker: {
          entrypoint: ['/start.sh'],
          cmd: ['--a', 'b'],
          networks: ['team'],
          privileged: true,
          capabilities: { add: ['SYS_ADMIN'], drop: ['NET_RAW'] },
        },
      },
    ],
    [
      'platforms',
      {
        platforms: {
          'linux/amd64': { source: { image: 'notes:amd64' } },
          'linux/arm64': { source: { image: 'notes:arm64' } },
        },
      },
    ],
    ['introspection', { capabilities: { introspect: true, cache_duration: 60, fallback: ['read'] } }],
    [
      'composite checks',
      {
        health_test: {
          type: 'composite',
          checks: [HANDSHAKE, { type: 'http', url: 'http://localhost:3000/up' }, { type: 'tcp', port: 3000 }],
          interval: 30,
          retries: 3,
          failure_action: 'restart',
        },
      },
    ],
    ['dependencies', { dependencies: { required: ['store'], optional: ['cache'] }, startup_order: 10 }],
    ...['images.example.com/team/notes:latest', 'local/notes:v1.0', 'localhost:5000/notes:1'].map((image) => [
      image,
      { source: { ...PULLED, image } },
    ]),
    ...['https://git.example.com/Team/Sub/Notes'].map((repository) => [
      repository,
      { source: { ...BUILT, repository } },
    ]),
    ['variable names', { environment_variables: ['API_KEY', 'NOTES_TOKEN', 'MY_VAR_123'] }],
    [
      'volumes',
      {
        volumes: [
          'NOTES_PATH:/notes:ro',
          '/data:/app/data:rw',
          '/Users/Ann/My Notes:/n',
          '~/n:/m',
          '$A_DIR:/a',
          '${B_DIR}:/b',
        ],
      },
    ],
    ['a category with an underscore', { category: 'code_review' }],
  ])('%s', (_, fields) => {
    expect(errors(fields)).toEqual([]);
  });

  test('an image with no tag only warns', () => {
    expect(check({ source: { ...PULLED, image: 'images.example.com/team/notes' } })).toEqual([
      `warning unpinned ${AT}/source/image`,
    ]);
  });
});

describe('invalid', () => {
  test.each([
    ...['name', 'description', 'category', 'source'].map((field) => [
      `no ${field}`,
      { [field]: undefined },
      `missing-field ${AT}`,
    ]),
    ['an empty name', { name: '' }, `invalid-value ${AT}/name`],
    ['an unknown source type', { source: { ...PULLED, type: 'npm' } }, `invalid-value ${AT}/source/type`],
    ['a pulled image with no image', { source: { type: 'registry' } }, `missing-field ${AT}/source`],
    ['a built image with no repository', { source: { ...BUILT, repository: undefined } }, `missing-field ${AT}/source`],
    ['a built image with no tag of its own', { source: { ...BUILT, image: undefined } }, `missing-field ${AT}/source`],
    ...['NOTES:ONE', 'notes', 'notes:'].map((image) => [
      image,
      { source: { ...PULLED, image } },
      `invalid-source ${AT}/source/image`,
    ]),
    ...['http://git.example.com/a/b.git', 'git@git.example.com:a/b.git', 'git.example.com/a/b'].map((repository) => [
      repository,
      { source: { ...BUILT, repository } },
      `invalid-value ${AT}/source/repository`,
    ]),
    ...['notes-key', '1KEY', 'my key'].map((name) => [
      name,
      { environment_variables: [name] },
      `invalid-value ${AT}/environment_variables/0`,
    ]),
    ...['notes:/notes', '/notes:rw', 'NOTES:/notes:rx'].map((volume) => [
      volume,
      { volumes: [volume] },
      `invalid-value ${AT}/volumes/0`,
    ]),
    ...['Code', 'code-review', 'code review'].map((category) => [
      category,
      { category },
      `invalid-value ${AT}/category`,
    ]),
    [
      'a mistake beside a secret',
      { category: 'Code', environment_variables: ['NOTES_TOKEN'] },
      `invalid-value ${AT}/category`,
    ],
  ])('%s', (_, fields, expected) => {
    expect(check(fields)).toEqual([`error ${expected}`]);
  });
});

describe('import', () => {
  test('the older format loses its old fields, with one warning, and keeps a current health test', async () => {
    const old = { server_type: 'api_based', capabilities: ['search'], environment_variables: ['NOTES_TOKEN'] };
    const servers = {
      notes: server({ ...old, health_test: { parse_mode: 'json', path: '/up', expected_status: 200 } }),
      vault: server({ ...old, source: BUILT, health_test: HANDSHAKE, startup_timeout: 20 }),
    };
    const { entry, said } = await imported('servers.yaml', { servers });
    expect(entry('notes')).toEqual({
      name: 'Notes',
      description: 'Keeps notes.',
      domain: 'code',
      status: 'testing',
      safety_level: 'low',
      inputs: { NOTES_TOKEN: { secret: true } },
      sources: [{ type: 'image', image: PULLED.image, env: { NOTES_TOKEN: '${NOTES_TOKEN}' } }],
    });
    expect(entry('vault')).toMatchObject({ health_test: HANDSHAKE, startup_timeout: 20 });
    expect(said('old-fields')).toHaveLength(2);
  });

  test('global settings fold into each server, but the build directory is dropped and reported', async () => {
    const global = { build_directory: './builds', network_name: 'team', default_timeout: 45 };
    const { entry, said } = await imported('servers.yaml', file({ source: BUILT }, { global }));
    expect(entry().startup_timeout).toBe(45);
    expect(entry().sources).toEqual([
      {
        type: 'image',
        image: BUILT.image,
        build: { repository: BUILT.repository, context: '.' },
        docker: { networks: ['team'] },
      },
    ]);
    expect(said('dropped')).toEqual([expect.stringContaining('build_directory')]);
  });

  test('a server is refused with the one that it requires', async () => {
    const servers = {
      a: server({ dependencies: { required: ['b'] } }),
      b: server({ dependencies: { required: ['c'] } }),
      c: server({ name: '' }),
      d: server(),
    };
    const result = await imported('servers.yaml', { servers });
    expect(result.imported).toEqual(['d']);
    expect(result.refused.map(({ reason }) => reason)).toEqual([
      expect.stringContaining('"b"'),
      expect.stringContaining('"c"'),
      expect.stringContaining('blank'),
    ]);
  });
});

test('a health test with a method and no type is kept, unless it is malformed', async () => {
  const { type, ...typeless } = HANDSHAKE;
  const { entry } = await imported('servers.yaml', file({ health_test: typeless }));
  expect(entry('notes').health_test).toEqual(HANDSHAKE);
  expect(check({ health_test: typeless })).toEqual([]);
  expect(check({ health_test: { ...typeless, params: 'none' } })).toEqual([`warning old-fields ${AT}`]);
});

test('ref pins a build, and a malformed one is only a warning', async () => {
  const source = { ...BUILT, ref: 'v1.4.0' };
  expect(check({ source })).toEqual([]);
  const { entry } = await imported('servers.yaml', file({ source }));
  expect(entry('notes').sources[0].build.ref).toBe('v1.4.0');
  expect(errors({ source: { ...BUILT, ref: 1.4 } })).toEqual([]);
});
