import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

function userFolder(kind: 'cache' | 'state', names: string[]): string {
  const { ROSTER_HOME: home } = process.env;
  if (home) return resolve(home, kind, ...names);
  const { cache, data } = envPaths('mcp-roster', { suffix: '' });
  return join(kind === 'cache' ? cache : data, ...names);
}

/** A path among the things that can be fetched again: clones, bundles, installs. Nothing is created. */
export function cachePath(...names: string[]): string {
  return userFolder('cache', names);
}

/** A path among the things that cannot: tokens, enabled servers. Nothing is created. */
export function statePath(...names: string[]): string {
  return userFolder('state', names);
}

/** A file's name for any text, such as a path or an address. */
export function nameFor(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

/**
 * The file of a server's values, for clients that cannot pass them. A launcher that names no file gets the one kept
 * for its catalog's address, so another catalog's server of the same id cannot read it.
 */
export function envFileFor(serverId: string, catalogUrl?: string): string {
  const folder = catalogUrl === undefined ? [] : [nameFor(catalogUrl)];
  return statePath('env', ...folder, `${serverId}.env`);
}

/** Creates a folder below `statePath()` that only its owner can enter, and returns its path. */
export function privateStateFolder(...names: string[]): string {
  const folder = statePath(...names);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // The mode above applies only to a folder that is new.
  chmodSync(folder, 0o700);
  return folder;
}
