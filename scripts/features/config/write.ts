import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Client } from '../../clients/client.ts';
import { ConfigFile } from '../../clients/config-file.ts';
import type { ConfiguredServer } from '../../clients/configure.ts';
import { RosterError, UsageError } from '../../core/errors.ts';
import { readText } from '../../core/text.ts';
import { listOf } from '../../core/words.ts';
import { writeFile } from '../../core/write.ts';
import { findServer, selectServers, withDependencies } from '../../model/selection.ts';
import type { Catalog } from '../../model/types.generated.ts';
import type { Terminal } from '../../terminal/terminal.ts';

/** Where this machine's client keeps its servers. A project's file is relative to the current folder. */
export function configPath(client: Client): string {
  const paths = client.paths?.({ os: process.platform, home: homedir(), env: process.env }) ?? [];
  return paths.find(existsSync) ?? paths[0] ?? client.file;
}

function open(client: Client, path: string): { file: ConfigFile; saved: string } {
  const existing = statSync(path, { throwIfNoEntry: false });
  // Reading a pipe or a terminal, such as /dev/stdout, would wait for ever.
  if (existing && !existing.isFile()) {
    throw new UsageError(
      `${path} is not a file to merge into`,
      "name the client's file, or leave out --write to print",
    );
  }
  const saved = existing ? readText(path) : '';
  try {
    return { file: new ConfigFile(client, path, saved), saved };
  } catch (error) {
    if (!(error instanceof RosterError)) throw error;
    throw new RosterError(error.message, `${error.hint ?? 'mend it'} and try again; the file was left as it is`);
  }
}

export function writeServers(
  client: Client,
  path: string,
  servers: ConfiguredServer[],
  catalog: Catalog,
  terminal: Terminal,
): void {
  const { file, saved } = open(client, path);
  const text = file.with(servers);
  if (text !== saved) writeFile(path, text);
  else terminal.notice(`${path} is up to date.`);
  const isInFile = (id: string): boolean => Object.hasOwn(file.servers, id);
  const added = servers.map(({ id }) => id).filter((id) => !isInFile(id));
  if (added.length > 0) terminal.notice(`Added ${listOf(added)} to ${path}.`);
  for (const server of servers) {
    const { id, envFile } = server;
    const changed = isInFile(id) ? file.changedKeys(server) : [];
    if (changed.length > 0) terminal.notice(`Changed ${listOf(changed)} of ${id} in ${path}.`);
    for (const former of findServer(catalog, id)?.replaces?.filter(isInFile) ?? []) {
      terminal.warn(`${path} also has ${former}, a former id of ${id}; drop it with --remove ${former}`);
    }
    if (envFile && !existsSync(envFile.path)) {
      writeFile(envFile.path, envFile.names.map((name) => `${name}=\n`).join(''), { ownerOnly: true });
      terminal.notice(`Created ${envFile.path}: fill it in.`);
    }
  }
}

/** Removes the servers, and those of their dependencies that no server left in the file requires. */
export function removeServers(
  client: Client,
  path: string,
  catalog: Catalog,
  ids: string[],
  profile: string | undefined,
  terminal: Terminal,
): void {
  const { file } = open(client, path);
  const isInFile = (id: string): boolean => Object.hasOwn(file.servers, id);
  // A server that was renamed or has left the catalog is still in the file under the id it had.
  const outdated = ids.filter((id) => isInFile(id) && findServer(catalog, id)?.id !== id);
  const current = ids.filter((id) => !outdated.includes(id));
  const onlyOutdated = ids.length > 0 && current.length === 0 && profile === undefined;
  const named = (onlyOutdated ? [] : selectServers(catalog, current, profile)).filter(({ id }) => isInFile(id));

  const leaving = new Set(withDependencies(catalog, named));
  const staying = catalog.servers.filter((server) => isInFile(server.id) && !leaving.has(server));
  const required = new Set(withDependencies(catalog, staying));
  for (const { id } of named.filter((server) => required.has(server)))
    terminal.warn(`another server in ${path} requires ${id}`);
  const gone = [...named, ...[...leaving].filter((server) => !required.has(server))].map(({ id }) => id);
  const removed = new Set([...outdated, ...gone].filter(isInFile));
  if (removed.size > 0) writeFile(path, file.without(removed));
  terminal.notice(removed.size > 0 ? `Removed ${listOf(removed)} from ${path}.` : `Nothing to remove from ${path}.`);
}
