// The probe's lookups against real servers. It needs verdaccio, docker-registry and openssl on the PATH.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git, rosterProcess } from '../../support/cli.ts';
import { gateway } from '../../support/gateway.ts';
import { commitAll, committed } from '../../support/git.ts';
import { deadOrigin, keyed, outcomesOf, pages, redirectTo } from '../../support/indexes.ts';
import { remote, server } from '../../support/probe.ts';
import { forward, portOf, proxyTo } from '../../support/proxy.ts';
import { makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';
import { upstream } from '../../support/upstream.ts';
import { certificate, gitBackend, httpsServer, imageRegistry, user, verdaccio } from './servers.ts';

const FOUND = 'missing-input, indexed';
const FAILED = 'crashed, none';
const OUT_OF_REACH = 'needs-auth, none';
const EVERY_CPU = ['linux-amd64', 'linux-arm64'];

/** Probes each source as a server that lacks its key, and compares what came of it with what stands beside it. */
async function expectOutcomes(cases, env) {
  const root = makeRegistry(Object.fromEntries(Object.entries(cases).map(([id, [source]]) => [id, keyed(source)])));
  const run = await rosterProcess(['probe', '--all', '--format', 'json', '--root', root], { env });
  const results = run.stdout === '' ? [] : run.json().results;
  const wanted = Object.fromEntries(Object.entries(cases).map(([id, [, outcome]]) => [id, outcome]));
  expect(outcomesOf({ ...run, results }), run.stdout).toEqual(wanted);
  return Object.fromEntries(results.map(({ id, detail }) => [id, detail]));
}

const npm = (name, version, fields) => ({ type: 'npm', package: name, version, ...fields });

/** A repository team/tides whose first commit is no branch's tip, and has an annotated tag on its second. */
function repositories() {
  const folder = scratch();
  const tides = committed(writeTree(join(folder, 'team/tides'), { Dockerfile: 'FROM scratch\n' }));
  const first = git(tides, 'rev-parse', 'HEAD').trim();
  git(commitAll(writeTree(tides, { 'README.md': 'Tides' })), 'tag', '--annotate', '--message', 'One', 'v1.0.0');
  return { folder, first };
}

test("npm packages in Verdaccio, by the user's settings or at the entry's own index", async () => {
  const bin = { tides: 'cli.js' };
  const { origin, npmrc } = await verdaccio([
    { name: 'tides', version: '1.0.0', bin },
    { name: 'tides', version: '1.1.0', bin, os: ['linux', 'darwin'] },
    { name: '@inside/tides', version: '1.0.0', bin },
  ]);
  const everywhere = [...EVERY_CPU, 'darwin-amd64', 'darwin-arm64', 'windows-amd64'];
  for (const index of [undefined, origin]) {
    const details = await expectOutcomes(
      {
        pinned: [npm('tides', '1.0.0', { index, architecture: everywhere }), FOUND],
        range: [npm('tides', '^1.0.0', { index }), FOUND],
        unpinned: [npm('tides', undefined, { index }), FOUND],
        'no-version': [npm('tides', '1.0.1', { index }), FAILED],
        'no-package': [npm('tide', '1.0.0', { index }), FAILED],
        'no-executable': [npm('tides', '1.0.0', { index, bin: 'tide' }), FAILED],
        'no-platform': [npm('tides', '1.1.0', { index, architecture: everywhere }), FAILED],
        unmarked: [npm('@inside/tides', '1.0.0', { index }), FAILED],
        marked: [npm('@inside/tides', '1.0.0', { index, private: true }), OUT_OF_REACH],
      },
      user(`registry=${origin}\n`),
    );
    expect(details.range).toContain('its index has tides 1.1.0');
    expect(details.unmarked).toContain('"private: true"');
    expect(details['no-version']).not.toContain('"private: true"');
  }

  // Signed in, with a registry for one scope, while the default one is down.
  const picked = await pages({ '/@inside%2Ftides': redirectTo(`${origin}/@inside%2Ftides`) });
  await expectOutcomes(
    {
      scoped: [npm('@inside/tides', '1.0.0'), FOUND],
      outage: [npm('tides', '1.0.0'), 'missing-input, none'],
      picked: [npm('@inside/tides', '1.0.0', { index: picked.origin }), FAILED],
    },
    user(`registry=${await deadOrigin()}\n@inside:registry=${origin}\n${npmrc}`),
  );
  expect(picked.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test('images in a registry that hands out tokens', async () => {
  const { host, push } = await imageRegistry(certificate());
  const digest = await push('public/tides', '1.0', ['amd64', 'arm64', 'unknown']);
  await push('public/tides', 'intel', ['amd64']);
  await push('inside/tides', '1.0', ['amd64']);
  const image = (name, fields) => ({ type: 'image', image: `${host}/${name}`, ...fields });
  const details = await expectOutcomes(
    {
      tag: [image('public/tides:1.0', { architecture: EVERY_CPU }), FOUND],
      digest: [image(`public/tides:1.0@${digest}`), FOUND],
      single: [image('public/tides:intel'), FOUND],
      'no-tag': [image('public/tides:1.1'), FAILED],
      'no-digest': [image(`public/tides:1.0@sha256:${'0'.repeat(64)}`), FAILED],
      'no-platform': [image('public/tides:intel', { architecture: EVERY_CPU }), FAILED],
      misspelt: [image('pubilc/tides:1.0'), FAILED],
      marked: [image('inside/tides:1.0', { private: true }), OUT_OF_REACH],
    },
    user(''),
  );
  expect(details['no-platform']).toContain('is not published for linux-arm64');
  expect(details.misspelt).toMatch(/HTTP 401\n.*"private: true"/);
});

test('branches, tags and commits at a git host', async () => {
  const { folder, first } = repositories();
  const tls = certificate();
  const { origin } = await httpsServer(tls, gitBackend(folder));
  const repository = `${origin}/team/tides`;
  const at = (ref, fields) => ({ type: 'git', repository, ref, command: 'node', ...fields });
  const built = (ref) => ({ type: 'image', image: 'local/tides:1', build: { repository, ref } });
  const details = await expectOutcomes(
    {
      default: [at(undefined), FOUND],
      tag: [at('v1.0.0'), FOUND],
      commit: [at(first), FOUND],
      shortened: [at(first.slice(0, 9)), FOUND],
      built: [built(first), FOUND],
      'no-tag': [at('v1.0.1'), FAILED],
      'no-commit': [built('1'.repeat(40)), FAILED],
      'no-repository': [at('main', { repository: `${origin}/team/tide` }), FAILED],
      unmarked: [at('main', { repository: `${origin}/inside/tides` }), FAILED],
      marked: [at('main', { repository: `${origin}/inside/tides`, private: true }), OUT_OF_REACH],
      dead: [at('main', { repository: `${(await deadOrigin()).replace('http', 'https')}/a/b` }), 'unreachable, none'],
    },
    user('', tls.env),
  );
  expect(details.shortened).toContain(`at ${first.slice(0, 12)}`);
  expect(details['no-commit']).toContain('it has no branch, tag or commit');
  expect(details.unmarked).toContain('"private: true"');
});

/** Servers that are known only to a proxy, as https://<name>.example.test. Each is a handler, or a server on loopback. */
async function behindProxy(tls, servers) {
  const front = await httpsServer(tls, (request, response) => {
    const target = servers[request.headers.host.split('.')[0]];
    return typeof target === 'function' ? target(request, response) : forward(request, response, portOf(target));
  });
  const hosts = Object.keys(servers).map((name) => `${name}.example.test`);
  const proxy = await proxyTo(Object.fromEntries(hosts.map((host) => [host, portOf(front)])));
  return { proxy, hosts: hosts.sort(), variables: { ...tls.env, HTTPS_PROXY: proxy.origin } };
}

test('every kind of lookup goes through a proxy', async () => {
  const tls = certificate();
  const images = await imageRegistry(tls, 'https://tokens.example.test/');
  await images.push('public/tides', '1.0', ['amd64', 'arm64']);
  const packages = await verdaccio([{ name: 'tides', version: '1.0.0', bin: 'cli.js' }]);
  const local = await pages({});
  const { proxy, hosts, variables } = await behindProxy(tls, {
    images,
    tokens: images.tokens,
    configured: packages,
    picked: packages,
    git: gitBackend(repositories().folder),
    inward: redirectTo(local.origin),
  });
  const details = await expectOutcomes(
    {
      image: [{ type: 'image', image: 'images.example.test/public/tides:1.0' }, FOUND],
      configured: [npm('tides', '1.0.0'), FOUND],
      picked: [npm('tides', '1.0.0', { index: 'https://picked.example.test' }), FOUND],
      git: [{ type: 'git', repository: 'https://git.example.test/team/tides', ref: 'v1.0.0', command: 'node' }, FOUND],
      inward: [npm('tides', '1.0.0', { index: 'https://inward.example.test' }), 'unreachable, none'],
    },
    user('registry=https://configured.example.test\n', variables),
  );
  expect(proxy.hosts()).toEqual(hosts);
  expect(details.inward).toContain('an address on this machine');
  expect(local.requests).toEqual([]);
});

test("the gateway gets its catalog, a server's tools and a sign-in link through a proxy", async () => {
  const root = makeRegistry({
    wiki: server(remote('https://wiki.example.test/mcp')),
    mail: server(remote('https://mail.example.test/mcp'), { auth: { type: 'oauth', client_id: 'roster' } }),
  });
  expect((await rosterProcess(['generate', '--root', root])).code).toBe(0);
  const issuer = 'https://issuer.example.test';
  const { proxy, hosts, variables } = await behindProxy(certificate(), {
    catalog: (_, response) => response.end(readFile(root, 'generated/catalog.json')),
    wiki: await upstream(),
    mail: await pages({
      '/mcp': 401,
      '/.well-known/oauth-protected-resource/mcp': {
        resource: 'https://mail.example.test/mcp',
        authorization_servers: [issuer],
      },
    }),
    issuer: await pages({
      '/.well-known/oauth-authorization-server': {
        issuer,
        authorization_endpoint: `${issuer}/authorize`,
        token_endpoint: `${issuer}/token`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
      },
    }),
  });
  const client = await gateway(['--catalog', 'https://catalog.example.test/catalog.json'], {
    env: variables,
    ownProcess: true,
  });
  await client.enable('wiki', true);
  expect((await client.call('wiki_echo')).text).toBe('ran echo');
  expect((await client.enable('mail', true)).text).toContain(`${issuer}/authorize?`);
  expect(proxy.hosts()).toEqual(hosts);
});

test('a host in NO_PROXY is reached directly', async () => {
  const proxy = await proxyTo({});
  const index = await pages({ '/tides': { versions: { '1.0.0': { version: '1.0.0', bin: 'cli.js' } } } });
  // Stands in for the name server, so that a name which is not loopback leads to the index.
  const folder = writeTree(scratch(), {
    'resolve.cjs': `const dns = require('node:dns');
const { lookup } = dns;
dns.lookup = (_, ...rest) => lookup('127.0.0.1', ...rest);`,
  });
  const at = (host) => npm('tides', '1.0.0', { index: `http://${host}:${portOf(index)}` });
  await expectOutcomes(
    { direct: [at('npm.inside.test'), FOUND], proxied: [at('npm.outside.test'), 'unreachable, none'] },
    user('', {
      http_proxy: proxy.origin,
      NO_PROXY: 'other.test, .inside.test',
      NODE_OPTIONS: `--require "${join(folder, 'resolve.cjs')}"`,
    }),
  );
  expect(proxy.hosts()).toEqual(['npm.outside.test']);
});
