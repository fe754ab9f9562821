// Real index servers on loopback, each for the current test. None has an upstream to ask.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { createHash, sign, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { freePort } from '../../support/ports.ts';
import { proxySettings } from '../../support/proxy.ts';
import { readFile, scratch, writeTree } from '../../support/registry.ts';
import { httpServer } from '../../support/upstream.ts';

async function start(program, args, origin) {
  const child = spawn(program, args, { stdio: 'ignore' });
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  onTestFinished(async () => void (child.kill('SIGKILL') && (await exited)));
  await expect.poll(async () => (await fetch(origin)).status, { timeout: 90_000, interval: 200 }).toBeGreaterThan(0);
}

/** A user with these npm settings and no others, and no proxy but the one given. */
export function user(npmrc, variables) {
  const npmVariables = Object.keys(process.env).filter((name) => /^npm_config_/i.test(name));
  const HOME = writeTree(scratch(), { '.npmrc': `update-notifier=false\n${npmrc}` });
  const unset = Object.fromEntries(npmVariables.map((name) => [name, undefined]));
  const npm_config_globalconfig = join(HOME, 'none');
  return { ...unset, HOME, npm_config_globalconfig, ROSTER_HOME: scratch(), ...proxySettings(variables) };
}

/** A self-signed certificate for loopback and for *.example.test. `env` makes Node, npm and git trust it. */
export function certificate() {
  const folder = scratch();
  const request = 'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 1 -subj /CN=example.test';
  const names = 'subjectAltName=DNS:*.example.test,IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-addext', names], { cwd: folder, stdio: 'pipe' });
  const file = join(folder, 'cert.pem');
  const env = { NODE_EXTRA_CA_CERTS: file, GIT_SSL_CAINFO: file };
  return { file, env, key: readFile(folder, 'key.pem'), cert: readFile(file) };
}

export async function httpsServer({ key, cert }, handle) {
  const server = createServer({ key, cert }, handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { origin: `https://127.0.0.1:${server.address().port}` };
}

/** Anyone may read its packages, but for those of the scope @inside. `npmrc` signs a user in. */
export async function verdaccio(manifests) {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const folder = writeTree(scratch(), {
    'config.yaml': {
      listen: `127.0.0.1:${port}`,
      storage: './storage',
      uplinks: {},
      web: { enable: false },
      auth: { htpasswd: { file: './htpasswd' } },
      packages: {
        '@inside/*': { access: '$authenticated', publish: '$authenticated' },
        '**': { access: '$all', publish: '$authenticated' },
      },
      log: { type: 'stdout', level: 'fatal' },
    },
  });
  await start('verdaccio', ['--config', join(folder, 'config.yaml')], `${origin}/-/ping`);
  const signUp = await fetch(`${origin}/-/user/org.couchdb.user:tester`, {
    method: 'PUT',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ name: 'tester', password: 'a-made-up-password' }),
  });
  const npmrc = `//127.0.0.1:${port}/:_authToken=${(await signUp.json()).token}\n`;
  const flags = [
    '--registry',
    origin,
    '--userconfig',
    join(writeTree(folder, { npmrc }), 'npmrc'),
    '--cache',
    scratch(),
  ];
  const npm = (args, cwd) =>
    promisify(execFile)('npm', [...args, ...flags, '--noproxy', '127.0.0.1', '--no-update-notifier'], { cwd });
  const publish = (manifest, code = '') =>
    npm(['publish'], writeTree(scratch(), { 'package.json': manifest, 'cli.js': `#!/usr/bin/env node\n${code}` }));
  for (const manifest of manifests) await publish(manifest);
  return { origin, npmrc, npm, publish };
}

const OCI = 'application/vnd.oci.image';

/**
 * Docker's own registry, behind a token service that lets anyone pull below public/. Like the hosted ones, it refuses
 * every other name, whether or not it exists. `realm` is the service's address as clients are to know it.
 */
export async function imageRegistry({ key, cert, file }, realm) {
  const tokenFor = (name, actions) => {
    const now = Math.floor(Date.now() / 1000);
    const header = { typ: 'JWT', alg: 'RS256', x5c: [new X509Certificate(cert).raw.toString('base64')] };
    const access = [{ type: 'repository', name, actions }];
    const claims = { iss: 'tokens', aud: 'images', nbf: now - 60, exp: now + 600, access };
    const body = [header, claims].map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
    return `${body}.${sign('sha256', Buffer.from(body), key).toString('base64url')}`;
  };
  const tokens = await httpServer((request, response) => {
    const query = new URLSearchParams(request.url.split('?')[1]);
    const [, name = ''] = query.get('scope')?.split(':') ?? [];
    const mayPull = query.get('service') === 'images' && name.startsWith('public/');
    response.end(JSON.stringify({ token: tokenFor(name, mayPull ? ['pull'] : []) }));
  });

  const host = `127.0.0.1:${await freePort()}`;
  const origin = `http://${host}`;
  const folder = writeTree(scratch(), {
    'config.yaml': {
      version: '0.1',
      log: { level: 'error', accesslog: { disabled: true } },
      storage: { inmemory: {} },
      http: { addr: host, secret: 'made-up' },
      auth: { token: { realm: realm ?? tokens.origin, service: 'images', issuer: 'tokens', rootcertbundle: file } },
    },
  });
  await start('docker-registry', ['serve', join(folder, 'config.yaml')], origin);

  /** Pushes an image for each CPU. With several, the tag is of their index. Gives the tag's digest. */
  async function push(name, tag, processors, Labels = {}) {
    const authorization = `Bearer ${tokenFor(name, ['pull', 'push'])}`;
    const put = async (address, mediaType, value) => {
      const body = JSON.stringify(value);
      const digest = `sha256:${createHash('sha256').update(body).digest('hex')}`;
      const headers = { authorization, 'content-type': mediaType };
      expect((await fetch(address(digest), { method: 'PUT', headers, body })).status).toBe(201);
      return { mediaType, digest, size: body.length };
    };
    const putManifest = (kind, fields, reference) => {
      const mediaType = `${OCI}.${kind}.v1+json`;
      const address = (digest) => `${origin}/v2/${name}/manifests/${reference ?? digest}`;
      return put(address, mediaType, { schemaVersion: 2, mediaType, ...fields });
    };
    const manifests = [];
    for (const architecture of processors) {
      const platform = { os: architecture === 'unknown' ? 'unknown' : 'linux', architecture };
      const upload = await fetch(`${origin}/v2/${name}/blobs/uploads/`, { method: 'POST', headers: { authorization } });
      const address = (digest) => `${upload.headers.get('location')}&digest=${digest}`;
      const config = await put(address, `${OCI}.config.v1+json`, { ...platform, config: { Labels } });
      const reference = processors.length === 1 ? tag : undefined;
      manifests.push({ ...(await putManifest('manifest', { config, layers: [] }, reference)), platform });
    }
    return (processors.length === 1 ? manifests[0] : await putManifest('index', { manifests }, tag)).digest;
  }
  return { host, origin, tokens, push };
}

/** A handler that serves a folder's repositories with git's own HTTP server. Those below /inside want a password. */
export function gitBackend(folder) {
  return (request, response) => {
    const [path, query = ''] = request.url.split('?');
    if (path.startsWith('/inside/')) return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: folder,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'],
      REQUEST_METHOD: request.method,
      PATH_INFO: path,
      QUERY_STRING: query,
      CONTENT_TYPE: request.headers['content-type'],
    };
    const child = execFile('git', ['http-backend'], { env, encoding: 'buffer' }, (_, output) => {
      const end = output.indexOf('\r\n\r\n');
      const lines = output.toString('latin1', 0, end).split('\r\n');
      const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
      response.writeHead(Number.parseInt(Status, 10), headers).end(output.subarray(end + 4));
    });
    request.pipe(child.stdin.on('error', () => {}));
  };
}
