import { spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { CLI, roster, rosterProcess } from '../../support/cli.ts';
import {
  connectThroughRun,
  connectTo,
  eventually,
  isRunning,
  REPORTER,
  startRoster,
  toolNames,
} from '../../support/launch.ts';
import { entry, makeRegistry, scratch, writeTree } from '../../support/registry.ts';

/** A registry whose server "demo" is this script. */
function scripted(script, { args = [], env, ...fields } = {}) {
  const source = { type: 'command', command: 'node', cwd: '.', args: ['main.cjs', ...args], env };
  return makeRegistry({ demo: entry({ sources: [source], ...fields }) }, { 'main.cjs': script });
}

const run = (root, args = [], options = {}) => roster(['run', 'demo', '--root', root, ...args], options);
const runProcess = (root, options) => rosterProcess(['run', 'demo', '--root', root], options);

describe('the process', () => {
  test('has our stdin, its messages arrive as it wrote them, and its exit code is ours', async () => {
    const root = scripted('process.exitCode = 7; process.stdin.pipe(process.stdout);', { status: 'deprecated' });
    const input = '{ "jsonrpc": "2.0", "id": 9007199254740993, "result": { "é": 1.0 } }\n'.repeat(100_000);
    const result = await runProcess(root, { input });
    expect(result).toMatchObject({ code: 7, stderr: 'warning: demo is deprecated\n' });
    expect(result.stdout === input).toBe(true);
  });

  test('has its banner moved to stderr and masked, even where that runs into its first answer', async () => {
    const answer = '{"jsonrpc":"2.0","id":1,"result":{}}';
    const script = `console.log('Starting with ' + process.env.KEY); console.log('{"level":"info"}');
process.stdout.write('Ready> '); console.log('${answer}');`;
    const root = scripted(script, { inputs: { DEMO_KEY: { secret: true } }, env: { KEY: '${DEMO_KEY}' } });
    expect(await runProcess(root, { env: { DEMO_KEY: 'hush-hush' } })).toMatchObject({
      stdout: `${answer}\n`,
      stderr: 'Starting with ********\n{"level":"info"}\nReady> \n',
    });
  });

  test('has to wait for a client that does not read, and nothing is lost', async () => {
    const script = `const line = JSON.stringify({ jsonrpc: '2.0', method: 'x'.repeat(2 ** 20) }) + '\\n';
const pour = (count) => count <= 40 && process.stdout.write(line, () => { console.error(count); pour(count + 1); });
pour(1);`;
    const running = startRoster(['run', 'demo', '--root', scripted(script)]);
    running.child.stdout.pause();
    await eventually(() => expect(running.stderr).toContain('4\n'));
    await sleep(300);
    expect(running.stderr).not.toContain('10\n');
    running.child.stdout.resume();
    expect([await running.closed, running.stdout.split('\n').length]).toEqual([[0, null], 41]);
  });

  test('gets its arguments as they are, with no shell between', async () => {
    const args = ['a b', '$(echo no)', '*', '"', '', '; exit 3'];
    expect((await run(scripted(REPORTER, { args }))).json().args).toEqual(args);
  });

  test.each(['SIGTERM', 'SIGINT', 'SIGHUP'])('is sent %s, and decides how to end', async (signal) => {
    const script = `process.on('${signal}', () => process.exit(5)); setInterval(() => {}, 1000); console.log('ready');`;
    const running = startRoster(['run', 'demo', '--root', scripted(script)]);
    await eventually(() => expect(running.stderr).toBe('ready\n'));
    running.child.kill(signal);
    expect(await running.closed).toEqual([5, null]);
  });

  test('ends us by the signal that ended it', async () => {
    const ended = (signal) =>
      startRoster(['run', 'demo', '--root', scripted(`process.kill(process.pid, '${signal}')`)]).closed;
    expect(await Promise.all([ended('SIGTERM'), ended('SIGKILL')])).toEqual([
      [null, 'SIGTERM'],
      [137, null],
    ]);
  });

  test('does not outlive us when we are killed, even if it ignores SIGTERM', async () => {
    const script = `process.on('SIGTERM', () => {}); setInterval(() => {}, 1000); console.error(process.pid);`;
    // With a secret its log passes through us, so a line of it shows that the start is complete.
    const root = scripted(script, { inputs: { DEMO_KEY: { secret: true } }, env: { KEY: '${DEMO_KEY}' } });
    const running = startRoster(['run', 'demo', '--root', root], { DEMO_KEY: 'hush-hush' });
    const pid = await eventually(() => JSON.parse(running.stderr));
    running.child.kill('SIGKILL');
    await eventually(() => expect(isRunning(pid)).toBe(false));
  });

  test('leaves nothing running behind it', async () => {
    const script = `const child = require('node:child_process').spawn('node', ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'ignore' });
child.unref();
console.log(child.pid);`;
    expect(isRunning(JSON.parse((await runProcess(scripted(script))).stderr))).toBe(false);
  });

  test.each([
    [{ command: 'no-such-program' }, 'cannot start no-such-program: it is not on PATH'],
    [{ command: './domains_taxonomy.json' }, 'it is not executable'],
    [{ command: 'node', cwd: '/no/such/folder' }, 'cannot start node in /no/such/folder: there is no such folder'],
  ])('that cannot start says why: %j', async (fields, message) => {
    const result = await run(makeRegistry({ demo: entry({ sources: [{ type: 'command', ...fields }] }) }));
    expect(result).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(message) });
  });

  test('is not started for a stub, or for another platform', async () => {
    expect(await run(scripted(REPORTER, { status: 'stub' }))).toMatchObject({ code: 1, stdout: '' });
    const root = makeRegistry({
      demo: entry({ sources: [{ type: 'command', command: 'node', architecture: 'linux-arm64' }] }),
    });
    expect((await run(root, ['--platform', 'darwin-arm64'])).stderr).toContain('it runs on linux-arm64');
  });

  test('named mcp-roster is this tool, on the same catalog', async () => {
    const source = { type: 'command', command: 'mcp-roster', args: ['show', 'demo', '--format', 'json'] };
    const root = makeRegistry({ demo: entry({ sources: [source] }) });
    await roster(['generate', '--root', root]);
    for (const locator of [
      ['--root', root],
      ['--catalog', join(root, 'generated/catalog.json')],
    ]) {
      const result = await roster(['run', 'demo', ...locator], { cwd: scratch(), env: { PATH: '' } });
      expect(result.stderr).toContain('Reads the ledger.');
    }
    expect((await run(root, ['--dry-run'])).stdout).toContain(`${CLI} show demo --format json --root '${root}'`);
  });
});

describe('inputs', () => {
  const inputs = {
    DEMO_TOKEN: { secret: true, description: 'From the settings page.' },
    DEMO_DIRS: { multiple: true },
    DEMO_SIZE: { required: false },
  };
  const fields = { inputs, args: ['${DEMO_DIRS}', ['--size', '${DEMO_SIZE}']], env: { KEY: '${DEMO_TOKEN}' } };
  const envFile = (text) => join(writeTree(scratch(), { 'my.env': text }), 'my.env');

  test('come from --set, then the environment, then the file', async () => {
    const file = envFile('DEMO_TOKEN=from-file\nDEMO_DIRS=c\nDEMO_SIZE=3\nUNRELATED=1\n');
    const env = { DEMO_TOKEN: '', DEMO_DIRS: `a${delimiter}b`, DEMO_SIZE: '2' };
    const started = (
      await run(scripted(REPORTER, fields), ['--env-file', file, '--set', 'DEMO_SIZE=1'], { env })
    ).json();
    expect(started.args).toEqual(['a', 'b', '--size', '1']);
    expect([started.env.KEY, started.env.UNRELATED]).toEqual(['from-file', undefined]);
  });

  test('that are missing are named together, and a reference that a client left counts as missing', async () => {
    const result = await run(scripted(REPORTER, fields), [], { env: { DEMO_TOKEN: '${DEMO_TOKEN}' } });
    expect(result).toMatchObject({ code: 1, stdout: '' });
    expect(result.stderr).toContain(
      'demo needs a value for DEMO_DIRS and DEMO_TOKEN\n  DEMO_TOKEN: From the settings page.',
    );
  });

  test('that hold nothing do not reach the server as empty text', async () => {
    const env = { DEMO_TOKEN: 'hush', DEMO_DIRS: 'a', DEMO_SIZE: '' };
    expect((await run(scripted(REPORTER, fields), [], { env })).json().env).not.toHaveProperty('DEMO_SIZE');
  });

  test('that are relative paths keep their meaning when the server starts elsewhere', async () => {
    const cwd = writeTree(scratch(), { 'notes/a.md': '' });
    const args = ['--set', 'DEMO_DIRS=./notes', '--set', 'DEMO_DIRS=notes'];
    const result = await run(scripted(REPORTER, fields), args, { cwd, env: { DEMO_TOKEN: 'hush' } });
    expect(result.json().args).toEqual([join(cwd, 'notes'), 'notes']);
  });

  test('with a mistyped name are refused', async () => {
    const result = await run(scripted(REPORTER, fields), ['--set', 'DEMO_SIZ=1']);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('did you mean "DEMO_SIZE"?') });
  });

  test('may be awaited in the file that config names, but no other file may be missing', async () => {
    const [root, home] = [scripted(REPORTER, fields), scratch()];
    const withFile = (file) => startRoster(['run', 'demo', '--root', root, '--env-file', file], { ROSTER_HOME: home });
    const [awaited, other] = [withFile(join(home, 'state/env/demo.env')), withFile(join(home, 'other.env'))];
    expect(await Promise.all([awaited.closed, other.closed])).toEqual([
      [1, null],
      [2, null],
    ]);
    expect(awaited.stderr).toContain(`in ${join(home, 'state/env/demo.env')}`);
    expect(other.stderr).toContain('other.env does not exist');
  });

  test("that are secret are masked in the server's log, even across lines and writes", async () => {
    const script = `const { KEY } = process.env;
process.stderr.write('key: ' + KEY.slice(0, 4));
setTimeout(() => process.stderr.write(KEY.slice(4) + '!'), 50);`;
    const env = { DEMO_TOKEN: 'first-line\nsecond-line', DEMO_DIRS: 'a' };
    expect((await run(scripted(script, fields), [], { env })).stderr).toBe('key: ********\n********!\n');
  });

  test('are shown by --dry-run, secrets masked, and nothing starts', async () => {
    const root = scripted(REPORTER, fields);
    const result = await run(root, ['--dry-run', '--set', 'DEMO_DIRS=a b'], { env: { DEMO_TOKEN: 'n' } });
    expect(result).toMatchObject({
      code: 0,
      stdout: `env      KEY=********\nfolder   ${root}\nstart    node main.cjs 'a b'\n`,
    });
    expect(await run(root, ['--dry-run'])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('KEY=${DEMO_TOKEN}'),
    });
  });
});

describe('an --env-file, which Node reads too,', () => {
  test('need not exist when an entry gives it to the gateway, in run and in a config', async () => {
    const args = ['gateway', '--env-file', join(scratch(), 'later.env')];
    const root = makeRegistry({
      gate: entry({ sources: [{ type: 'command', command: 'mcp-roster', args }] }),
      wiki: entry({ sources: [{ type: 'remote', url: 'https://wiki.example/mcp' }] }),
    });
    const env = { ROSTER_HOME: scratch() };
    const config = await roster(['config', 'gate', '--client', 'cursor', '--root', root], { env });
    const clients = [connectThroughRun(['gate', '--root', root], env), connectTo(config.json().mcpServers.gate)];
    for (const client of await Promise.all(clients)) expect(await toolNames(client)).toHaveLength(5);
  });

  test('may be a pipe once Node is kept from it, and is otherwise not taken for an empty file', () => {
    const root = scripted(REPORTER, { inputs: { DEMO_SIZE: {} } });
    const piped = (line, ...node) =>
      spawnSync(
        'sh',
        ['-c', `${line} | "$@" run demo --env-file /dev/stdin --dry-run`, 'sh', process.execPath, ...node, CLI],
        { cwd: root, encoding: 'utf8' },
      );
    expect(piped('echo DEMO_SIZE=1', '--').status).toBe(0);
    expect(piped('true')).toMatchObject({ status: 2, stderr: expect.stringMatching(/empty pipe.*\n.*node -- /) });
  });
});

describe('a missing input', () => {
  const inputs = { TOKEN: { secret: true }, TEAM: {} };
  const script =
    'console.log(JSON.stringify({ jsonrpc: "2.0", result: [process.argv.slice(2), process.env.TOKEN ?? null] }))';
  const registry = () => scripted(script, { inputs, args: [['--team', '${TEAM}']], env: { TOKEN: '${TOKEN}' } });

  test('is said to be in ./.env when it is, without its value', async () => {
    const cwd = writeTree(scratch(), { '.env': 'TOKEN=plum-orchard\n' });
    const { code, stderr } = await run(registry(), [], { cwd });
    expect([code, stderr]).toEqual([1, expect.stringContaining('./.env has TOKEN, but is read only when asked')]);
    expect(stderr).not.toContain('plum');
  });

  test('is left out with --allow-missing, along with its flag', async () => {
    const { code, stdout, stderr } = await run(registry(), ['--allow-missing']);
    expect([code, JSON.parse(stdout).result]).toEqual([0, [[], null]]);
    expect(stderr).toContain('demo starts without TEAM and TOKEN');
  });

  test('cannot be left out of an address', async () => {
    const sources = [{ type: 'remote', url: 'http://127.0.0.1:9/${TEAM}' }];
    const { code, stderr } = await run(makeRegistry({ demo: entry({ inputs, sources }) }), ['--allow-missing']);
    expect([code, stderr]).toEqual([
      1,
      expect.stringContaining('cannot start without TEAM, which is part of its "url"'),
    ]);
  });
});
