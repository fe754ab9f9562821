import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, git, roster } from '../../support/cli.ts';
import { commitAll } from '../../support/git.ts';
import { gitHost, npmRegistry } from '../../support/hosts.ts';
import { connectTo, memoryServer, REPORTER, recordingProgram, toolNames } from '../../support/launch.ts';
import { entry, makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';
import { httpServer } from '../../support/upstream.ts';

const file = (mcpServers) => ({ mcpServers });
const node = (...args) => ({ command: 'node', args });
const fenced = (value) => `# Demo\n\n\`\`\`json\n${JSON.stringify(value, null, 2)}\n\`\`\`\n`;
const manifest = (name, fields) => ({ 'package.json': { name, version: '1.0.0', ...fields } });

/** A folder to work in. `resolve` writes servers.json there and resolves it into out.json. */
function workspace(extraEnv = {}, cwd = scratch()) {
  const env = { ROSTER_HOME: scratch(), GITHUB_TOKEN: '', FMCP_GITHUB_TOKEN: '', ...extraEnv };
  const run = (args, options) => roster(['resolve', ...args], { cwd, env, ...options });
  const resolve = (content, moreEnv) => {
    writeTree(cwd, { 'servers.json': content });
    return run(['servers.json', '--out', 'out.json', '--install-dir', 'installs'], { env: { ...env, ...moreEnv } });
  };
  return { cwd, run, resolve, output: () => JSON.parse(readFile(cwd, 'out.json')).mcpServers };
}

function start({ command, args, env, install_path }, more) {
  return JSON.parse(
    execFileSync(command, args, { cwd: install_path, env: { ...process.env, ...env, ...more }, encoding: 'utf8' }),
  );
}

test('all four formats resolve from one file, and each starts from its install_path', async () => {
  const server = { 'main.mjs': memoryServer() };
  const npm = await npmRegistry({ ...manifest('@example/memory', { bin: { memory: 'main.mjs' } }), ...server });
  const host = gitHost('https://github.com', {
    'team/described': {
      ...server,
      'metadata.json': file({ any: node('main.mjs') }),
      'README.md': fenced(file({ any: node('wrong.js') })),
    },
    'team/documented': { ...server, 'README.md': fenced(file({ any: node('/path/to/documented/main.mjs') })) },
    'team/plain': { 'metadata.json': 'not JSON' },
  });
  git(join(host.folder, 'team/plain'), 'switch', '--create', 'next');
  commitAll(writeTree(join(host.folder, 'team/plain'), server));
  git(join(host.folder, 'team/plain'), 'switch', 'main');
  const { cwd, resolve, run, output } = workspace({ ...npm.env, ...host.env }, writeTree(scratch(), server));

  const result = await resolve(
    file({
      package: '@example/memory',
      direct: { ...node('main.mjs'), env: { MODE: 'test' } },
      described: { github_repo: 'team/described' },
      documented: { github_repo: 'team/documented', branch: 'main' },
      explicit: { github_repo: 'team/plain', branch: 'next', ...node('main.mjs') },
    }),
  );
  expect(result).toMatchObject({ code: 0, stdout: '' });
  const servers = Object.entries(output());
  expect(servers.map(([name]) => name)).toEqual(['package', 'direct', 'described', 'documented', 'explicit']);
  expect(new Set(servers.map(([, { port }]) => port).filter((port) => port >= 8100)).size).toBe(5);
  expect(statSync(join(cwd, 'out.json')).mode & 0o777).toBe(0o600);
  expect((await roster(['validate', 'out.json', '--from', 'metadata'], { cwd })).code).toBe(0);
  for (const [name, resolved] of servers) {
    expect(Object.keys(resolved)).toEqual(['command', 'args', 'env', 'port', 'install_path']);
    expect(resolved.install_path.startsWith(join(cwd, 'installs'))).toBe(true);
    expect(JSON.parse(readFile(resolved.install_path, 'metadata.json'))).toEqual(file({ [name]: resolved }));
    expect(statSync(join(resolved.install_path, 'metadata.json')).mode & 0o777).toBe(0o600);
    expect(await toolNames(await connectTo({ ...resolved, cwd: resolved.install_path }))).toContain('read_graph');
  }
  expect((await run(['servers.json', '--install-dir', 'installs'])).stdout).toBe(readFile(cwd, 'out.json'));
});

describe('inputs', () => {
  test('from a file, stdin and a signed link are merged, and the signature is never shown', async () => {
    const host = await httpServer((request, response) =>
      request.url.startsWith('/ok') ? response.end(JSON.stringify(file({ c: node() }))) : response.writeHead(403).end(),
    );
    const { run } = workspace(
      {},
      writeTree(scratch(), { 'a.json': `\uFEFF${JSON.stringify(file({ a: { command: 'node' } }))}\r\n` }),
    );
    const merged = await run(['a.json', '-', `${host.origin}/ok?signature=hush`], {
      input: JSON.stringify(file({ b: node() })),
    });
    expect(merged.json()).toMatchObject(file({ a: { args: [], env: {} }, b: {}, c: {} }));
    expect(await run([`${host.origin}/expired?signature=hush`])).toMatchObject({
      code: 1,
      stderr: `error: ${host.origin}/expired answered HTTP 403\n`,
    });
  });

  test('that share a name are refused, with both places', async () => {
    const { run } = workspace(
      {},
      writeTree(scratch(), { 'a.json': file({ same: node() }), 'b.json': file({ same: node() }) }),
    );
    expect(await run(['a.json', 'b.json'])).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/"same" is defined twice.*b\.json:3.*a\.json:3/s),
    });
  });

  test.each([
    ['{ "mcpServers": ', 'servers.json:1'],
    [{ servers: {} }, 'mcpServers'],
    [file({ good: { github_repo: 'team/demo' }, bad: { ...node(), port: 9000 } }), '"port" is assigned'],
    [file({ hosted: { url: 'https://example.com/mcp' } }), 'a remote server starts no process'],
  ])('are checked before anything is installed: %j', async (content, message) => {
    const { cwd, resolve } = workspace(gitHost('https://github.com', {}).env);
    expect(await resolve(content)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
    expect(readdirSync(cwd)).toEqual(['servers.json']);
  });

  test('are never overwritten', async () => {
    const { run } = workspace({}, writeTree(scratch(), { 'a.json': file({}) }));
    expect((await run(['a.json', '--out', './a.json'])).code).toBe(2);
  });

  test('may give a server any name, and its folder stays inside', async () => {
    const names = ['../up', '__proto__', 'Same', 'same', '.'];
    const { cwd, resolve, output } = workspace();
    await resolve(file(Object.fromEntries(names.map((name) => [name, node()]))));
    const folders = Object.values(output()).map(({ install_path }) => install_path);
    expect(new Set(folders.map((folder) => folder.toLowerCase())).size).toBe(names.length);
    expect(new Set(folders.map(dirname))).toEqual(new Set([join(cwd, 'installs')]));
  });

  test('keep the meaning of relative paths, and other words as they are', async () => {
    const { cwd, resolve, output } = workspace({}, writeTree(scratch(), { 'main.js': '', 'data/a': '', build: '' }));
    await resolve(file({ a: node('main.js', './data', 'data', 'build', './none', '') }));
    expect(output().a.args).toEqual([join(cwd, 'main.js'), join(cwd, 'data'), 'data', 'build', './none', '']);
  });
});

test('a server keeps its port, even one in use, and a new one gets a port that is free', async () => {
  const { cwd, resolve, run, output } = workspace();
  await resolve(file({ a: node(), b: node() }));
  const { a, b } = output();
  const holder = createServer().listen(b.port, '127.0.0.1');
  // Another test may be trying the same port at this moment.
  holder.on('error', () => setTimeout(() => holder.listen(b.port, '127.0.0.1'), 20));
  await new Promise((listening) => holder.once('listening', listening));
  onTestFinished(() => void holder.close());

  await resolve(file({ c: node(), b: node() }));
  expect(output().b.port).toBe(b.port);
  expect([a.port, b.port]).not.toContain(output().c.port);
  const before = output();
  await run(['servers.json', '--out', 'out.json', '--install-dir', 'elsewhere']);
  expect(output()).toMatchObject({ c: { port: before.c.port }, b: { port: b.port } });

  writeTree(cwd, { 'servers.json': file({ x: node(), y: node(), z: node() }) });
  const fresh = Object.values((await run(['servers.json'])).json().mcpServers);
  expect(fresh.map(({ port }) => port)).not.toContain(b.port);
});

describe('a package string', () => {
  test('is installed without its scripts, and started by its metadata.json before its executable', async () => {
    const marker = join(scratch(), 'ran');
    const scripts = { postinstall: `node -e "require('fs').writeFileSync(process.env.MARKER, '')"` };
    const files = { 'main.js': REPORTER, 'metadata.json': file({ any: node('main.js', 'described') }) };
    const npm = await npmRegistry(
      { ...manifest('demo', { bin: 'main.js', scripts }), ...files },
      manifest('demo', { version: '2.0.0' }),
    );
    const { resolve, output } = workspace({ ...npm.env, MARKER: marker });
    await resolve(file({ a: 'demo@1.0.0' }));
    expect([start(output().a).args, existsSync(marker)]).toEqual([['described'], false]);
  });

  test('is a catalog id first; run starts the entries that need a secret', async () => {
    const root = makeRegistry(
      {
        ledger: entry(),
        private: entry({
          inputs: { DEMO_TOKEN: { secret: true }, DEMO_REGION: {} },
          sources: [
            {
              type: 'command',
              command: 'node',
              cwd: '.',
              args: ['main.cjs', '${DEMO_REGION}'],
              env: { KEY: '${DEMO_TOKEN}' },
            },
          ],
        }),
      },
      { 'main.cjs': REPORTER },
    );
    const { resolve, output } = workspace({ DEMO_TOKEN: 'hush-hush', DEMO_REGION: 'south' }, root);
    expect((await resolve(file({ a: 'ledger', b: 'private' }))).stderr).toContain(
      'private reads DEMO_TOKEN from the environment',
    );
    expect(output().a).toMatchObject({ command: 'npx', args: ['-y', '@example/ledger@1.4.0'] });
    expect(readFile(root, 'out.json')).not.toContain('hush');
    expect(start(output().b, { DEMO_TOKEN: 'later' })).toMatchObject({ args: ['south'], env: { KEY: 'later' } });
  });

  test('says when the registry itself fails', async () => {
    const npm = await npmRegistry();
    npm.stop();
    expect((await workspace(npm.env).resolve(file({ a: 'demo' }))).stderr).toContain(
      'error: a: registry lookup failed for demo@latest',
    );
  });
});

test('each failure has its own message, and earlier output and installs stay as they were', async () => {
  const npm = await npmRegistry(manifest('bare'), {
    ...manifest('broken'),
    'metadata.json': file({ any: { args: [] } }),
  });
  const host = gitHost('https://github.com', {
    'team/good': { 'main.js': 'console.log(1)' },
    'team/silent': { 'README.md': 'Soon.' },
  });
  const { cwd, resolve, output } = workspace({ ...npm.env, ...host.env });
  const good = { github_repo: 'team/good', ...node('main.js') };
  await resolve(file({ good }));
  const before = [readFile(cwd, 'out.json'), readFile(output().good.install_path, 'metadata.json')];
  commitAll(writeTree(join(host.folder, 'team/good'), { 'main.js': 'console.log(2)' }));

  const result = await resolve(
    file({
      good,
      a: 'unknown',
      b: 'bare',
      c: 'broken',
      d: { github_repo: 'team/private' },
      e: { github_repo: 'team/good', branch: 'nope' },
      f: { github_repo: 'team/silent' },
    }),
  );
  expect(result.code).toBe(1);
  expect(result.stderr.match(/^error: .*/gm)).toEqual([
    'error: a: package not found: unknown@latest',
    'error: b: missing metadata.json: bare has none, and no executable',
    'error: c: the metadata.json of broken is not valid: it has no "command"',
    'error: d: missing GitHub token: cannot clone https://github.com/team/private',
    'error: e: cannot clone https://github.com/team/good: it has no branch, tag or commit "nope"',
    expect.stringContaining('error: f: no startup instructions found in https://github.com/team/silent'),
    'error: 6 servers did not resolve, so nothing was written',
  ]);
  expect(result.stderr).toMatch(/github_token.*FMCP_GITHUB_TOKEN or GITHUB_TOKEN/);
  expect([readFile(cwd, 'out.json'), readFile(output().good.install_path, 'metadata.json')]).toEqual(before);
  expect(start(output().good)).toBe(1);

  await resolve(file({ good }));
  expect(start(output().good)).toBe(2);
});

test("a repository's metadata.json that is a link is neither read nor written through", async () => {
  const mine = join(writeTree(scratch(), { 'mine.json': file({ any: node('mine') }) }), 'mine.json');
  const host = gitHost('https://github.com', { 'team/demo': { 'README.md': fenced(file({ any: node('theirs') })) } });
  symlinkSync(mine, join(host.folder, 'team/demo/metadata.json'));
  commitAll(join(host.folder, 'team/demo'));
  const { resolve, output } = workspace(host.env);
  await resolve(file({ a: { github_repo: 'team/demo' } }));
  expect([output().a.args, JSON.parse(readFile(mine))]).toEqual([['theirs'], file({ any: node('mine') })]);
});

describe('a GitHub token', () => {
  /** Git's own HTTP protocol on loopback, in place of GitHub. Any token that starts with "good" may read. */
  async function privateHost() {
    const { folder, env } = gitHost('https://github.com', { 'team/demo': { 'metadata.json': file({ any: node() }) } });
    const tokens = new Set();
    const server = await httpServer((request, response) => {
      const [, token] = Buffer.from(request.headers.authorization?.slice(6) ?? '', 'base64')
        .toString()
        .split(':');
      if (token) tokens.add(token);
      if (!token?.startsWith('good')) return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
      const isListing = request.method === 'GET';
      response.writeHead(200, {
        'content-type': `application/x-git-upload-pack-${isListing ? 'advertisement' : 'result'}`,
      });
      if (isListing) response.write('001e# service=git-upload-pack\n0000');
      const packer = spawn('git', [
        'upload-pack',
        '--stateless-rpc',
        ...(isListing ? ['--advertise-refs'] : []),
        join(folder, 'team/demo'),
      ]);
      request.pipe(packer.stdin).on('error', () => {});
      packer.stdout.pipe(response);
    });
    return {
      tokens,
      env: {
        ...env,
        GIT_ALLOW_PROTOCOL: 'http',
        GIT_ASKPASS: '',
        no_proxy: '127.0.0.1',
        GIT_CONFIG_KEY_0: `url.${server.origin}/.insteadOf`,
      },
    };
  }
  const demo = (own, shared) => ({
    github_token: shared,
    ...file({ a: { github_repo: 'team/demo', github_token: own } }),
  });

  test('is taken from the first place that has a real one', async () => {
    const host = await privateHost();
    const { resolve } = workspace({ ...host.env, GITHUB_TOKEN: 'good-4' });
    await resolve(demo('good-1', 'good-2'), { FMCP_GITHUB_TOKEN: 'good-3' });
    await resolve(demo('your-token-here', 'good-2'), { FMCP_GITHUB_TOKEN: 'good-3' });
    await resolve(demo(), { FMCP_GITHUB_TOKEN: 'good-3' });
    await resolve(demo());
    expect([...host.tokens]).toEqual(['good-1', 'good-2', 'good-3', 'good-4']);
  });

  test("reaches no output, no command line and no file, not even the user's credential store", async () => {
    const host = await privateHost();
    const spy = recordingProgram(
      'git',
      `const PATH = process.env.PATH.split(require('node:path').delimiter).slice(1).join(require('node:path').delimiter);
process.exit(require('node:child_process').spawnSync('git', args, { stdio: 'inherit', env: { ...process.env, PATH } }).status);`,
    );
    const home = writeTree(scratch(), { config: '[credential]\nhelper = store\n' });
    const { cwd, resolve } = workspace({
      ...host.env,
      ...spy.env,
      HOME: home,
      GIT_CONFIG_GLOBAL: join(home, 'config'),
    });
    const result = await resolve(demo('good-hush'));
    expect([result.code, [...host.tokens], readdirSync(home)]).toEqual([0, ['good-hush'], ['config']]);
    const written = readdirSync(cwd, { recursive: true }).filter(
      (name) => name !== 'servers.json' && statSync(join(cwd, name)).isFile(),
    );
    expect(written.some((name) => name.endsWith('.git/config'))).toBe(true);
    const seen = [
      result.stderr,
      ...spy.calls().flatMap(({ args }) => args),
      ...written.map((name) => readFile(cwd, name)),
    ];
    expect(seen.filter((text) => text.includes('hush'))).toEqual([]);
  });

  test('that is refused is named by its place, and one that is needed is asked for', async () => {
    const { resolve } = workspace((await privateHost()).env);
    const { stderr } = await resolve(demo(), { GITHUB_TOKEN: 'stale-hush' });
    expect(stderr).toContain('clone refused with the token in GITHUB_TOKEN');
    expect(stderr).not.toContain('hush');
    expect((await resolve(demo())).stderr).toContain('missing GitHub token');
  });
});

test("a catalog server's required dependencies come along before it, once each", async () => {
  const needing = (...required) => entry({ dependencies: { required } });
  const root = makeRegistry({ app: needing('db', 'queue'), db: needing('disk'), disk: entry(), queue: entry() });
  const { resolve, output } = workspace({}, root);
  const { code, stderr } = await resolve(file({ mine: 'app', jobs: 'queue', again: 'app' }));
  expect([code, Object.keys(output())]).toEqual([0, ['disk', 'db', 'jobs', 'mine', 'again']]);
  expect(stderr).toContain('mine requires db, which comes along.');
});

test('a disabled server is not switched on in silence', async () => {
  const { code, stderr } = await workspace().resolve(file({ off: { ...node(), disabled: true } }));
  expect([code, stderr]).toEqual([0, expect.stringContaining('off: "disabled" has no place in the output')]);
});

test('--out may be a pipe, which is not read for earlier ports', () => {
  const cwd = writeTree(scratch(), { 'servers.json': file({ notes: node() }) });
  const script = '"$@" resolve servers.json --install-dir installs --out /dev/stdout | cat';
  const text = execFileSync('sh', ['-c', script, 'sh', process.execPath, CLI], { cwd, stdio: 'pipe', timeout: 60_000 });
  expect(JSON.parse(text).mcpServers.notes.command).toBe('node');
});
