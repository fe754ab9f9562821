import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { git } from './cli.ts';
import { committed } from './git.ts';
import { scratch, writeTree } from './registry.ts';
import { httpServer } from './upstream.ts';

/** Local repositories by path. With `env`, git reads them in place of `origin`, and can reach nothing else. */
export function gitHost(origin, repositories) {
  const folder = scratch();
  for (const [name, files] of Object.entries(repositories)) {
    mkdirSync(join(folder, name), { recursive: true });
    committed(writeTree(join(folder, name), files));
  }
  const env = {
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_ALLOW_PROTOCOL: 'file',
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: `url.${pathToFileURL(folder)}/.insteadOf`,
    GIT_CONFIG_VALUE_0: `${origin}/`,
  };
  return { folder, env };
}

/** A package registry on loopback. Each package is its files, with package.json among them. `env` points npm at it. */
export async function npmRegistry(...packages) {
  const published = packages.map((files) => {
    const folder = committed(writeTree(scratch(), files));
    git(folder, 'archive', '--prefix=package/', '--output=package.tgz', 'HEAD');
    return { manifest: files['package.json'], tarball: readFileSync(join(folder, 'package.tgz')) };
  });
  const server = await httpServer((request, response) => {
    const [, index] = /^\/-\/(\d+)\.tgz$/.exec(request.url) ?? [];
    if (index) return response.end(published[index].tarball);
    const name = decodeURIComponent(request.url.slice(1));
    const versions = published.flatMap(({ manifest, tarball }, number) => {
      const integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`;
      const dist = { tarball: `${server.origin}/-/${number}.tgz`, integrity };
      return manifest.name === name ? [[manifest.version, { ...manifest, dist }]] : [];
    });
    response.writeHead(versions.length > 0 ? 200 : 404, { 'content-type': 'application/json' });
    response.end(
      JSON.stringify({ name, 'dist-tags': { latest: versions.at(-1)?.[0] }, versions: Object.fromEntries(versions) }),
    );
  });
  const env = {
    npm_config_registry: server.origin,
    npm_config_cache: scratch(),
    npm_config_noproxy: '127.0.0.1',
    npm_config_offline: 'false',
    npm_config_update_notifier: 'false',
  };
  return { ...server, env };
}
