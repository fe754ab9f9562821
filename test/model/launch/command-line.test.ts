import fc from 'fast-check';
import { expect, test } from 'vitest';
import { typedSource } from '../../../scripts/model/launch/command-line.ts';
import { planLaunch } from '../../../scripts/model/launch/plan.ts';
import { formatTemplate } from '../../../scripts/model/template.ts';

const reader = { passOn: (name) => `\${${name}}`, infer: () => {} };
const read = ([command, ...args], env) => typedSource({ type: 'command', command, args, ...(env && { env }) }, reader);

test.each([
  [
    'npx -y @example/ledger@1.4.0 --read-only',
    { type: 'npm', package: '@example/ledger', version: '1.4.0', args: ['--read-only'] },
  ],
  ['npx --yes -y ledger -y', { type: 'npm', package: 'ledger', args: ['-y'] }],
  [
    'cmd /c npx.cmd -p ledger@2 serve now',
    { type: 'npm', package: 'ledger', version: '2', bin: 'serve', args: ['now'] },
  ],
  [
    '/opt/node/bin/npx --registry=https://example.com/npm -q ledger',
    { type: 'npm', package: 'ledger', index: 'https://example.com/npm', runtime_args: ['-q'] },
  ],
  ['uvx ledger==1.10 -v', { type: 'pypi', package: 'ledger', version: '1.10', args: ['-v'] }],
  [
    'uv tool run --python 3.12 --from ledger[cli]>=2 serve',
    { type: 'pypi', package: 'ledger[cli]', version: '>=2', bin: 'serve', runtime_args: [['--python', '3.12']] },
  ],
  ['docker run -i --rm ledger --rm', { type: 'image', image: 'ledger:latest', args: ['--rm'] }],
  [
    'docker run --rm -i -e A -eB=1 --env=C=x=y -v /a:/b:ro --network=none --init --memory 1g -u 7 example/ledger:1 stdio',
    {
      type: 'image',
      image: 'example/ledger:1',
      env: { A: '${A}', B: '1', C: 'x=y' },
      volumes: ['/a:/b:ro'],
      docker: { networks: ['none'], user: '7' },
      runtime_args: ['--init', ['--memory', '1g']],
      args: ['stdio'],
    },
  ],
])('%s is a typed source', (line, source) => {
  expect(read(line.split(' '))).toEqual(source);
});

test.each([
  'npx -y github:example/ledger',
  'npx ./ledger',
  'npx ledger-1.0.0.tgz',
  'npx --unknown value ledger',
  'npx -y',
  'uvx --from git+https://example.com/ledger.git ledger',
  'docker exec -i ledger serve',
  'docker run -i ${IMAGE}',
  'node server.js',
])('%s stays a command, since a typed source would start something else', (line) => {
  const [command, ...args] = line.split(' ');
  expect(read([command, ...args])).toEqual({ type: 'command', command, args });
});

test("a variable that docker passes on takes the entry's value, and one for docker itself keeps the command", () => {
  const line = ['docker', 'run', '-e', 'MODE', 'example/ledger:1'];
  expect(read(line, { MODE: 'fast' }).env).toEqual({ MODE: 'fast' });
  expect(read(line, { DOCKER_HOST: 'ssh://builder' }).type).toBe('command');
});

const WORDS = [
  ...[
    '-y',
    '-p',
    '--package',
    '--from',
    '--registry',
    '--python',
    '-q',
    '--',
    '--x=y',
    '-i',
    '--rm',
    '-it',
    '-e',
    'A',
    'A=1',
  ],
  ...['-v', '/a:/b', '--network', 'none', '--entrypoint', '--privileged', '--init', 'run', '', 'https://example.com/i'],
  ...['ledger', 'ledger@1.0.0', '@example/ledger', 'ledger==2', 'example/ledger:1', '${A}', '__proto__=1'],
];
const commandLine = fc.tuple(
  fc.constantFrom(['npx'], ['uvx'], ['docker', 'run']),
  fc.array(fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...WORDS) }, fc.stringMatching(/^[ -#%-~]{0,6}$/)), {
    maxLength: 7,
  }),
);
const launch = (source) => planLaunch({ id: 'ledger', inputs: { A: {} } }, source);

test('any command line gives a source, and the command line of that source gives the same launch', () => {
  let typed = 0;
  const property = fc.property(commandLine, ([launcher, words]) => {
    const source = read([...launcher, ...words]);
    if (source.type === 'command') {
      expect([source.command, ...source.args]).toEqual([...launcher, ...words]);
      return;
    }
    fc.pre(!(source.docker?.networks?.length > 1));
    const plan = launch(source);
    const env = Object.fromEntries(Object.entries(plan.env).map(([name, value]) => [name, formatTemplate(value)]));
    expect(launch(read([plan.command, ...plan.args].map(formatTemplate), env))).toEqual(plan);
    typed++;
  });
  fc.assert(property, { seed: 5, numRuns: 3000 });
  expect(typed).toBeGreaterThan(300);
});

test("the server's own arguments are never touched", () => {
  const start = fc.constantFrom(
    ['npx', '-y', 'ledger'],
    ['uvx', 'ledger'],
    ['docker', 'run', '-i', 'example/ledger:1'],
  );
  const property = fc.property(start, fc.array(fc.constantFrom(...WORDS), { minLength: 1 }), (head, args) => {
    expect(read([...head, ...args]).args).toEqual(args);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});
