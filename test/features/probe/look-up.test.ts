import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { npmRegistry } from '../../support/hosts.ts';
import { deadOrigin, keyed, outcomesOf, pages } from '../../support/indexes.ts';
import { probeAll, server } from '../../support/probe.ts';
import { zip } from '../../support/zip.ts';

function packument(fields) {
  return { 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': { version: '1.0.0', ...fields } } };
}

const npmAt = (index, name, fields) => keyed({ type: 'npm', package: name, version: '1.0.0', index, ...fields });

test('what an index says decides the verdict, and a private source is only out of reach', async () => {
  const { origin } = await pages({ '/found': packument({ bin: 'cli.js' }), '/refused': 401, '/limited': 429 });
  const dead = await deadOrigin();
  const indexes = { found: origin, absent: origin, refused: origin, limited: origin, dead };
  const servers = Object.entries(indexes).flatMap(([name, index]) => [
    [name, npmAt(index, name)],
    [`${name}-private`, npmAt(index, name, { private: true })],
  ]);
  const run = await probeAll(Object.fromEntries(servers));
  expect(outcomesOf(run)).toEqual({
    found: 'missing-input, indexed',
    absent: 'crashed, none',
    refused: 'crashed, none',
    limited: 'missing-input, none',
    dead: 'unreachable, none',
    'found-private': 'missing-input, indexed',
    'absent-private': 'needs-auth, none',
    'refused-private': 'needs-auth, none',
    'limited-private': 'missing-input, none',
    'dead-private': 'needs-auth, none',
  });
  expect(run.code).toBe(1);
  expect(run.by.found.detail).toMatch(/LEDGER_KEY.*its index has found 1\.0\.0/s);
  expect(run.by.refused.detail).toMatch(/HTTP 401\n.*"private: true"/);
  expect(run.by.limited.detail).toMatch(/its index was not checked: .*HTTP 429/);
});

test('an outage of the default index fails no entry, and is said', async () => {
  const run = await probeAll({ tides: keyed({ type: 'pypi', package: 'tides', version: '1.0' }) }, [], {
    UV_DEFAULT_INDEX: await deadOrigin(),
  });
  expect([run.code, outcomesOf(run)]).toEqual([0, { tides: 'missing-input, none' }]);
  expect(run.by.tides.detail).toMatch(/its index was not checked: .*ECONNREFUSED/);
});

test('an index that never answers is given up on', async () => {
  const { origin } = await pages({ '/tides': () => {} });
  const { by } = await probeAll({ tides: npmAt(origin, 'tides') }, ['--timeout', '0.2']);
  expect(by.tides).toMatchObject({ verdict: 'unreachable', detail: expect.stringContaining('did not answer in time') });
});

test('a package must have the executable that npx would start, and each platform that the entry names', async () => {
  const { origin } = await pages({
    '/library': packument({}),
    '/aliases': packument({ bin: { a: 'cli.js', b: 'cli.js' } }),
    '/several': packument({ bin: { serve: 'serve.js', admin: 'admin.js' } }),
    '/@team%2Fnamed': packument({ bin: { named: 'serve.js', admin: 'admin.js' } }),
    '/native': packument({ bin: 'cli.js', os: ['!win32'], cpu: ['x64', 'arm64'] }),
  });
  const unix = ['linux-amd64', 'linux-arm64', 'darwin-amd64', 'darwin-arm64'];
  const run = await probeAll({
    library: npmAt(origin, 'library'),
    aliases: npmAt(origin, 'aliases'),
    undecided: npmAt(origin, 'several'),
    chosen: npmAt(origin, 'several', { bin: 'serve' }),
    misspelt: npmAt(origin, 'several', { bin: 'server' }),
    named: npmAt(origin, '@team/named'),
    unix: npmAt(origin, 'native', { architecture: unix }),
    windows: npmAt(origin, 'native', { architecture: [...unix, 'windows-amd64'] }),
    line: keyed({ type: 'command', command: 'npx', args: ['-y', '--registry', origin, 'aliases@1.0.1'] }),
  });
  const failed = run.results.filter(({ proof }) => proof !== 'indexed');
  expect(failed.map(({ id, verdict, detail }) => [id, verdict, detail.split('\n')[0]])).toEqual([
    ['library', 'crashed', 'library 1.0.0 has no executable'],
    ['line', 'crashed', 'the index has aliases, but no version "1.0.1" of it that can be installed'],
    ['misspelt', 'crashed', 'several 1.0.0 has no executable named server; set "bin" to serve or admin'],
    ['undecided', 'crashed', 'several 1.0.0 has no executable named several; set "bin" to serve or admin'],
    ['windows', 'crashed', expect.stringContaining('native 1.0.0 is not published for windows-amd64')],
  ]);
});

test('a bundle must be there, with its digest', async () => {
  const bytes = zip([{ name: 'manifest.json', content: '{}' }]);
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  const { origin } = await pages({ '/a.mcpb': (_, response) => response.end(bytes) });
  const run = await probeAll({
    right: keyed({ type: 'mcpb', url: `${origin}/a.mcpb`, sha256 }),
    replaced: keyed({ type: 'mcpb', url: `${origin}/a.mcpb`, sha256: 'a'.repeat(64) }),
    gone: keyed({ type: 'mcpb', url: `${origin}/b.mcpb`, sha256 }),
  });
  expect(outcomesOf(run)).toEqual({
    right: 'missing-input, indexed',
    replaced: 'crashed, none',
    gone: 'crashed, none',
  });
  expect(run.by.replaced.detail).toContain(`is ${sha256}, but the entry says`);
});

test('the mark excuses a package that cannot be fetched, but not one that is fetched and crashes', async () => {
  const { env } = await npmRegistry({
    'package.json': { name: 'crashing', version: '1.0.0', bin: 'cli.js' },
    'cli.js': '#!/usr/bin/env node\nprocess.exit(3);\n',
  });
  const source = (name) => server({ type: 'npm', package: name, version: '1.0.0', private: true });
  const run = await probeAll({ crashing: source('crashing'), hidden: source('hidden') }, [], env);
  expect(outcomesOf(run)).toEqual({ crashing: 'crashed, none', hidden: 'needs-auth, none' });
});
