import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { planLaunch } from '../../../scripts/model/launch/plan.ts';
import { sourceProblems } from '../../../scripts/model/launch/source-problems.ts';
import { PLATFORMS } from '../../../scripts/model/platform.ts';
import { inputsOf, renderTemplate } from '../../../scripts/model/template.ts';
import { caseCount } from '../../support/case-count.ts';

const INPUTS = {
  TOKEN: { secret: true },
  FOLDER: {},
  REGION: { default: 'north', choices: ['north', 'south'] },
  SIZE: { required: false },
  QUIET: { required: false },
  DIRS: { multiple: true },
  PORT: { default: '3000' },
};

const plan = (source, options) =>
  planLaunch({ id: 'ledger', inputs: INPUTS }, source, { platform: 'linux-amd64', ...options });
const show = (template) => renderTemplate(template, (name) => `<${name}>`);
const words = ({ command, args }) => [command, ...args].map(show);
const line = (source, options) => words(plan(source, options)).join(' ');
const shown = (record) => Object.fromEntries(Object.entries(record).map(([key, value]) => [key, show(value)]));

describe('packages', () => {
  const index = 'https://packages.example.com/all';
  test.each([
    [{ type: 'npm' }, 'npx -y demo'],
    [{ type: 'npm', version: '1.4.0', args: ['--help'] }, 'npx -y demo@1.4.0 --help'],
    [{ type: 'npm', version: '1.4.0', bin: 'other' }, 'npx -y --package demo@1.4.0 other'],
    [{ type: 'npm', index, runtime_args: ['--silent'], args: ['a'] }, `npx -y --registry ${index} --silent demo a`],
    [{ type: 'pypi', version: '1.4.0' }, 'uvx demo@1.4.0'],
    [{ type: 'pypi', version: 'latest' }, 'uvx demo@latest'],
    [{ type: 'pypi', version: '1.4.0', bin: 'other' }, 'uvx --from demo==1.4.0 other'],
    [{ type: 'pypi', version: '>=1,<2' }, 'uvx --from demo>=1,<2 demo'],
    [{ type: 'pypi', version: '1.*' }, 'uvx --from demo==1.* demo'],
    [{ type: 'pypi', version: '*' }, 'uvx --from demo demo'],
    [{ type: 'pypi', package: 'demo[cli]', version: '1.4.0' }, 'uvx --from demo[cli]==1.4.0 demo'],
    [{ type: 'pypi', index, runtime_args: ['--python', '3.12'] }, `uvx --default-index ${index} --python 3.12 demo`],
    [{ type: 'nuget', version: '1.4.0' }, 'dnx demo@1.4.0 --yes'],
    [{ type: 'nuget', version: 'latest' }, 'dnx demo --yes'],
    [{ type: 'nuget', index, args: ['--version'] }, `dnx demo --yes --source ${index} -- --version`],
  ])('%j starts with: %s', (fields, expected) => {
    expect(line({ package: 'demo', ...fields })).toBe(expected);
  });

  test('a crate is installed first, and its runtime arguments go to the install', () => {
    const source = {
      type: 'cargo',
      package: 'demo',
      version: '1.4.0',
      bin: 'other',
      runtime_args: ['--all-features'],
      args: ['a'],
    };
    expect(plan(source).setup).toEqual([
      { type: 'cargo-install', package: 'demo', version: '1.4.0', args: [['--all-features']] },
    ]);
    expect(line(source)).toBe('other a');
  });

  test('a "bin" that dnx cannot honour is pointed out', () => {
    expect(plan({ type: 'nuget', package: 'demo', bin: 'other' }).notices).toEqual([expect.stringContaining('"bin"')]);
  });
});

describe('inputs', () => {
  const command = (args, fields) => ({ type: 'command', command: 'serve', args, ...fields });

  test('a known value becomes text, a default fills in, and the rest stay references', () => {
    const source = command(['${FOLDER}', '--in=${REGION}'], { env: { KEY: 'Bearer ${TOKEN}' } });
    const made = plan(source, { values: { FOLDER: '/a b' } });
    expect(words(made)).toEqual(['serve', '/a b', '--in=north']);
    expect(shown(made.env)).toEqual({ KEY: 'Bearer <TOKEN>' });
    expect(made.inputs).toEqual(['TOKEN']);
  });

  test('a value is never read as a reference, and $${ is literal', () => {
    const made = plan(command(['${FOLDER}', '$${HOME}']), { values: { FOLDER: '${TOKEN} $&' } });
    expect(words(made)).toEqual(['serve', '${TOKEN} $&', '${HOME}']);
    expect(made.inputs).toEqual([]);
  });

  test('whatever uses an unset input is left out, with its group', () => {
    const source = command([['--size', '${SIZE}', '${FOLDER}'], '-n=${SIZE}', 'last'], { env: { SIZE: '${SIZE}' } });
    for (const values of [{}, { SIZE: '' }]) {
      expect(plan(source, { values })).toMatchObject({ args: [['last']], inputs: [] });
      expect(plan(source, { values }).env).toEqual({});
    }
    expect(line(source, { use: ['SIZE'] })).toBe('serve --size <SIZE> <FOLDER> -n=<SIZE> last');
  });

  test.each([
    [undefined, 'serve'],
    ['false', 'serve'],
    ['False', 'serve'],
    ['true', 'serve -q'],
    ['0', 'serve -q'],
  ])('a switch with the value %s gives: %s', (QUIET, expected) => {
    expect(line(command([{ when: 'QUIET', args: ['-q'] }]), { values: { QUIET } })).toBe(expected);
  });

  test('several values repeat their group in step, and are joined like PATH in a variable', () => {
    const source = command([['--dir', '${DIRS}=${DIRS}']], { env: { ALL: '${DIRS}' } });
    const values = { DIRS: ['a', 'b'] };
    expect(line(source, { values })).toBe('serve --dir a=a --dir b=b');
    expect(shown(plan(source, { values }).env)).toEqual({ ALL: 'a:b' });
    expect(shown(plan(source, { values, platform: 'windows-amd64' }).env)).toEqual({ ALL: 'a;b' });
  });

  test('a reference that decides which arguments there are is reported', () => {
    const source = command(['${DIRS}', '${FOLDER}', { when: 'QUIET', args: ['-q'] }]);
    expect(plan(source, { use: ['QUIET'] }).undecided).toEqual(['DIRS', 'QUIET']);
    expect(plan(source, { values: { DIRS: ['a'] } }).undecided).toEqual([]);
  });

  test('a wrong value is refused only for a source that uses it', () => {
    expect(() => plan(command(['${REGION}']), { values: { REGION: 'west' } })).toThrow('REGION must be north or south');
    expect(() => plan(command(['${SIZE}']), { values: { SIZE: ['1', '2'] } })).toThrow('SIZE takes one value');
    expect(line(command([]), { values: { REGION: 'west' } })).toBe('serve');
  });

  test('a remote keeps the headers that have a value', () => {
    const headers = { Authorization: 'Bearer ${TOKEN}', 'X-Size': '${SIZE}' };
    const made = plan({ type: 'remote', url: 'https://${REGION}.example.com/mcp', headers });
    expect(made).toMatchObject({
      kind: 'remote',
      transport: 'streamable-http',
      url: ['https://north.example.com/mcp'],
    });
    expect(shown(made.headers)).toEqual({ Authorization: 'Bearer <TOKEN>' });
  });
});

describe('images', () => {
  const image = (fields) => ({ type: 'image', image: 'example/demo:1', ...fields });

  test('every option goes before the image, and the rest of an entrypoint after it', () => {
    const docker = {
      entrypoint: ['sh', '-c'],
      networks: ['tools'],
      user: '1000',
      privileged: true,
      capabilities: { add: ['SYS_ADMIN'], drop: ['NET_RAW'] },
    };
    const source = image({
      env: { KEY: '${TOKEN}', MODE: 'ro' },
      volumes: ['~/notes:/notes:ro'],
      docker,
      runtime_args: ['--init'],
      args: ['serve'],
    });
    expect(line(source, { home: '/home/me' })).toBe(
      'docker run -i --rm -e KEY -e MODE -v /home/me/notes:/notes:ro --network tools --user 1000 --privileged ' +
        '--cap-add SYS_ADMIN --cap-drop NET_RAW --entrypoint sh --init example/demo:1 -c serve',
    );
    expect(shown(plan(source).env)).toEqual({ KEY: '<TOKEN>', MODE: 'ro' });
  });

  test('a variable that would steer the docker client goes to the container only, unless it is secret', () => {
    const env = {
      PATH: '/app/bin',
      DOCKER_HOST: '${FOLDER}',
      LD_PRELOAD: '/x.so',
      DOCKER_CONFIG: '${TOKEN}',
      DOCKER_USER: 'me',
    };
    const made = plan(image({ env }), { values: { FOLDER: 'unix:///a.sock', TOKEN: 'hush' } });
    expect(words(made).join(' ')).toContain(
      '-e PATH=/app/bin -e DOCKER_HOST=unix:///a.sock -e LD_PRELOAD=/x.so -e DOCKER_CONFIG -e DOCKER_USER ',
    );
    expect(Object.keys(made.env)).toEqual(['DOCKER_CONFIG', 'DOCKER_USER']);
  });

  test('volumes repeat and vanish with their inputs', () => {
    const source = image({ volumes: ['${DIRS}:${DIRS}', '${SIZE}:/size'], docker: { user: '${SIZE}' } });
    expect(line(source, { values: { DIRS: ['/a', '/b'] } })).toBe(
      'docker run -i --rm -v /a:/a -v /b:/b example/demo:1',
    );
  });

  test.each([
    ['http://localhost:${PORT}/mcp', [], '-p 127.0.0.1:3000:3000'],
    ['http://[::1]/mcp', [], '-p [::1]:80:80'],
    ['http://127.0.0.1:3000/mcp', ['host'], '--network host'],
  ])('%s on the networks %j is reached through %s', (endpoint, networks, expected) => {
    expect(line(image({ transport: 'sse', endpoint, docker: { networks } }))).toBe(
      `docker run -i --rm ${expected} example/demo:1`,
    );
  });

  test('a build and a network of its own are setup, and allow_hosts is a notice', () => {
    const build = { repository: 'https://example.com/demo', directory: 'builds/demo' };
    const docker = { networks: ['tools', 'bridge', 'container:db', '--help'], allow_hosts: ['example.com:443'] };
    const made = plan(image({ build, docker }), { root: '/registry' });
    expect(made.setup).toEqual([
      {
        type: 'build-image',
        image: 'example/demo:1',
        repository: build.repository,
        context: '.',
        dockerfile: 'Dockerfile',
        directory: join('/registry', 'builds/demo'),
      },
      { type: 'create-network', name: 'tools' },
    ]);
    expect(made.notices).toEqual([expect.stringContaining('cannot enforce allow_hosts')]);
  });
});

describe('paths of a command', () => {
  test.each([
    [{ command: 'serve' }, 'serve', undefined],
    [{ command: './bin/serve' }, '/registry/bin/serve', undefined],
    [{ command: 'servers/demo/serve' }, '/registry/servers/demo/serve', undefined],
    [{ command: './serve', cwd: 'servers/demo' }, './serve', '/registry/servers/demo'],
    [{ command: '~/serve', cwd: '~' }, '/home/me/serve', '/home/me'],
    [{ command: 'C:/tools/serve.exe' }, 'C:/tools/serve.exe', undefined],
  ])('%j starts %s in %s', (fields, command, cwd) => {
    const made = plan({ type: 'command', ...fields }, { root: '/registry', home: '/home/me' });
    expect([show(made.command), made.cwd && show(made.cwd)]).toEqual([command, cwd]);
  });
});

test('a bundle and a bare repository leave the command to their setup', () => {
  const rest = { runtime_args: ['--first'], args: ['last'] };
  const bundle = plan({ type: 'mcpb', url: 'https://example.com/a.mcpb', sha256: 'AB'.repeat(32), ...rest });
  const clone = plan({ type: 'git', repository: 'https://example.com/demo', ref: 'v1', ...rest });
  expect(bundle.setup).toEqual([{ type: 'unpack-bundle', url: 'https://example.com/a.mcpb', sha256: 'ab'.repeat(32) }]);
  expect(clone.setup).toEqual([{ type: 'clone', repository: 'https://example.com/demo', ref: 'v1' }]);
  for (const made of [bundle, clone])
    expect([made.command, made.runtimeArgs, made.args]).toEqual([undefined, [['--first']], [['last']]]);
});

test('a source with no problems always yields a whole plan, and one with problems never does', () => {
  const names = Object.keys(INPUTS);
  const reference = fc.constantFrom(...names).map((name) => `\${${name}}`);
  const piece = fc.oneof(
    { weight: 6, arbitrary: fc.constantFrom('a', '/b', '-', '~/', '$${', '=', 'é', '') },
    { weight: 6, arbitrary: reference },
    fc.constantFrom(':', ' ', '$', '}', '${'),
  );
  const text = fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.join(''));
  const texts = fc.array(text, { minLength: 1, maxLength: 2 });
  const some = (fields) => fc.record(fields, { requiredKeys: [] });
  const args = fc.array(fc.oneof(text, texts, fc.record({ when: fc.constantFrom(...names), args: texts })), {
    maxLength: 3,
  });
  const map = fc.dictionary(fc.constantFrom('A', 'PATH', 'constructor', '__proto__'), text, { maxKeys: 2 });
  const url = fc
    .tuple(fc.constantFrom('http://localhost:', 'http://127.0.0.1:80/', 'https://example.com/'), text)
    .map((parts) => parts.join(''));
  const volume = fc
    .tuple(fc.oneof(reference, text), fc.oneof(reference, text), fc.constantFrom('', ':ro'))
    .map(([host, target, mode]) => `${host}:${target}${mode}`);
  const merged = (...parts) => fc.tuple(...parts).map((objects) => Object.assign({}, ...objects));
  const local = (required, optional) =>
    merged(
      fc.record(required),
      some({ ...optional, args, runtime_args: args, env: map }),
      fc.oneof({ weight: 3, arbitrary: fc.constant({}) }, fc.record({ transport: fc.constant('sse'), endpoint: url })),
    );
  const is = fc.constantFrom;
  const docker = some({
    entrypoint: fc.oneof(text, texts),
    networks: texts,
    user: text,
    capabilities: some({ add: texts }),
  });
  const source = fc.oneof(
    fc.record({ type: is('remote'), url, headers: map }),
    local(
      { type: is('npm', 'pypi', 'nuget', 'cargo'), package: is('demo') },
      { version: is('1.0.0', '*'), bin: is('other') },
    ),
    local({ type: is('image'), image: is('example/demo:1') }, { volumes: fc.array(volume, { maxLength: 1 }), docker }),
    local({ type: is('mcpb'), url: is('https://example.com/a.mcpb'), sha256: is('a'.repeat(64)) }, {}),
    local({ type: is('git'), repository: is('https://example.com/demo') }, { command: text }),
    local({ type: is('command'), command: text }, { cwd: text }),
  );
  const values = some({
    TOKEN: is('t'),
    FOLDER: is('/f', ''),
    REGION: is('south'),
    SIZE: is('1'),
    QUIET: is('true', 'false'),
    DIRS: is(['/x'], ['/x', '/y']),
  });
  const options = some({
    values,
    use: fc.subarray(names),
    platform: is(...PLATFORMS),
    home: is('/home/me'),
    root: is('/registry'),
  });

  const planned = new Set();
  const holds = (generated, chosen) => {
    if (sourceProblems(generated, INPUTS).length > 0)
      return void expect(() => plan(generated, chosen)).toThrow(/^ledger: /);
    const made = plan(generated, chosen);
    planned.add(generated.type);
    const isFoundBySetup = generated.type === 'mcpb' || (generated.type === 'git' && generated.command === undefined);
    expect(Array.isArray(made.url ?? made.command)).toBe(!isFoundBySetup);
    const templates = [
      made.url,
      made.command,
      made.cwd,
      made.serves?.url,
      ...Object.values({ ...made.headers, ...made.env }),
    ]
      .filter(Boolean)
      .concat(made.args ?? [], made.runtimeArgs ?? [], made.setup?.flatMap((step) => step.args ?? []) ?? []);
    const referenced = templates.flatMap(inputsOf);
    expect(made.inputs).toEqual(expect.arrayContaining(referenced));
    expect(made.inputs.filter((name) => chosen.values?.[name]?.length > 0)).toEqual([]);
  };
  fc.assert(fc.property(source, options, holds), { seed: 4, numRuns: caseCount(400, 2000) });
  expect(planned.size).toBe(9);
});
