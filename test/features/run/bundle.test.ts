import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { PROJECT, roster, rosterProcess } from '../../support/cli.ts';
import { connectThroughRun, memoryServer, REPORTER, toolNames } from '../../support/launch.ts';
import { entry, makeRegistry, scratch, writeTree } from '../../support/registry.ts';
import { httpServer } from '../../support/upstream.ts';
import { zip } from '../../support/zip.ts';

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

function manifest(mcp_config) {
  const server = { type: 'node', entry_point: 'main.mjs', mcp_config };
  return {
    manifest_version: '0.3',
    name: 'demo',
    version: '1.0.0',
    description: 'A demo.',
    author: { name: 'Example' },
    server,
  };
}

/** A bundle whose own program reports how it was started. As if packed on Windows, it is not marked executable. */
function reporting(args = [], ...more) {
  const content = JSON.stringify(manifest({ command: 'bin/main', args }));
  return zip([{ name: 'manifest.json', content }, { name: 'bin/main', content: REPORTER, mode: 0 }, ...more]);
}

/** Serves bundles, and makes a registry whose server "demo" has a source for each. */
async function served(...bundles) {
  const host = await httpServer((request, response) => response.end(bundles[request.url.slice(1)].bytes));
  const sources = bundles.map(({ bytes, ...fields }, index) => ({
    type: 'mcpb',
    url: `${host.origin}/${index}`,
    sha256: sha256(bytes),
    ...fields,
  }));
  const args = ['demo', '--root', makeRegistry({ demo: entry({ sources }) })];
  const env = { ROSTER_HOME: scratch() };
  const run = (...more) => roster(['run', ...args, ...more], { env });
  return { host, args, env, run, cached: () => readdirSync(join(env.ROSTER_HOME, 'cache'), { recursive: true }) };
}

test("a client lists the tools of a bundle from the makers' packer", async () => {
  const files = {
    'manifest.json': manifest({ command: 'node', args: ['${__dirname}/main.mjs'] }),
    'main.mjs': memoryServer(),
  };
  const packed = join(scratch(), 'demo.mcpb');
  execFileSync(process.execPath, [
    join(PROJECT, 'node_modules/@anthropic-ai/mcpb/dist/cli/cli.js'),
    'pack',
    writeTree(scratch(), files),
    packed,
  ]);
  const { args, env } = await served({ bytes: readFileSync(packed) });
  expect(await toolNames(await connectThroughRun(args, env))).toContain('read_graph');
});

test('each platform gets its own bundle, and no other is downloaded', async () => {
  const { run, host } = await served(
    ...['linux-amd64', 'linux-arm64', 'darwin-arm64'].map((architecture) => ({
      bytes: reporting([architecture]),
      architecture,
    })),
  );
  for (const platform of ['linux-arm64', 'linux-amd64'])
    expect((await run('--platform', platform)).json().args).toEqual([platform]);
  expect(host.requests.map(({ url }) => url)).toEqual(['/1', '/0']);
});

test('first runs at the same time download once, and later ones need no network', async () => {
  const { run, host, args, env } = await served({ bytes: reporting(['a']), args: ['b'] });
  const results = await Promise.all([1, 2, 3].map(() => rosterProcess(['run', ...args], { env })));
  host.stop();
  results.push(await run());
  expect(results.map((result) => result.json().args.join())).toEqual(['a,b', 'a,b', 'a,b', 'a,b']);
  expect(host.requests).toHaveLength(1);
});

test('a signature after the archive is no obstacle', async () => {
  const block = Buffer.concat([
    Buffer.from('MCPB_SIG_V1'),
    Buffer.from([2, 0, 0, 0, 0x30, 0]),
    Buffer.from('MCPB_SIG_END'),
  ]);
  const { run } = await served({ bytes: Buffer.concat([reporting(['signed']), block]) });
  expect((await run()).json().args).toEqual(['signed']);
});

test.each([
  ['a wrong hash', { bytes: reporting(), sha256: sha256('other') }, `but the entry says ${sha256('other')}`],
  ['a path that climbs out', { bytes: reporting([], { name: 'a/../../out' }) }, 'a/../../out would leave its folder'],
  ['a Windows path that climbs out', { bytes: reporting([], { name: '..\\out' }) }, '../out would leave its folder'],
  ['an absolute path', { bytes: reporting([], { name: '/out' }) }, '/out would leave its folder'],
  ['a link', { bytes: reporting([], { name: 'up', content: '..', mode: 0o120777 }) }, 'up is a link'],
  ['a file given twice', { bytes: reporting([], { name: 'bin/main' }) }, 'bin/main clashes with another'],
  ['a vast size', { bytes: reporting([], { name: 'big', size: 2 ** 31 }) }, 'more than the limit of 1024 MiB'],
  [
    'a false size',
    { bytes: reporting([], { name: 'big', content: Buffer.alloc(2 ** 24), size: 9 }) },
    'larger than the archive states',
  ],
  ['no zip format', { bytes: Buffer.from(REPORTER) }, 'it is not a zip archive'],
  ['no manifest', { bytes: zip([{ name: 'a' }]) }, 'it has no manifest.json'],
])('a bundle with %s starts nothing and leaves nothing', async (_, bundle, message) => {
  const { args, env, cached } = await served(bundle);
  const result = await roster(['run', ...args], { env });
  expect(result).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(message) });
  expect(cached()).toEqual(['bundles']);
});

test('an endless download is given up at the limit', async () => {
  const chunk = Buffer.alloc(2 ** 20);
  const host = await httpServer((_, response) =>
    new Readable({
      read() {
        this.push(chunk);
      },
    }).pipe(response),
  );
  const root = makeRegistry({ demo: entry({ sources: [{ type: 'mcpb', url: host.url, sha256: sha256('') }] }) });
  // In this process the memory would stay taken, and make every later child slower to start.
  const result = await rosterProcess(['run', 'demo', '--root', root], { env: { ROSTER_HOME: scratch() } });
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('larger than the limit of 256 MiB') });
});
