import type { Client } from '../../clients/client.ts';
import type { ConfigFile } from '../../clients/config-file.ts';
import { keysOfServer } from '../../clients/server-keys.ts';
import { listOf } from '../../core/words.ts';
import { findServer, selectServers, withDependencies } from '../../model/selection.ts';
import type { Catalog, CatalogServer } from '../../model/types.generated.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { updateClientFile } from './client-file.ts';

interface Request {
  catalog: Catalog;
  ids: string[];
  profile: string[] | undefined;
}

/** Removes the servers, and those of their dependencies that no server left in the file requires. */
export async function removeServers(client: Client, path: string, request: Request, terminal: Terminal): Promise<void> {
  const { before } = await updateClientFile(client, path, (file) =>
    file.with([], planRemoval(client, file, request).names),
  );
  const { names, stillRequired } = planRemoval(client, before, request);
  const removed = [...names].filter((name) => before.has(name));
  for (const id of stillRequired) terminal.warn(`another server in ${path} requires ${id}`);
  terminal.notice(removed.length > 0 ? `Removed ${listOf(removed)} from ${path}.` : `Nothing to remove from ${path}.`);
}

function planRemoval(
  client: Client,
  file: ConfigFile,
  { catalog, ids, profile }: Request,
): { names: Set<string>; stillRequired: string[] } {
  const hasKey = (key: string): boolean => file.has(key);
  const keysOf = (server: CatalogServer): string[] => keysOfServer(client, server, catalog);
  const isInFile = (server: CatalogServer): boolean => keysOf(server).some(hasKey);
  // A server that was renamed or has left the catalog is still in the file under the id it had.
  const outdated = ids.filter((id) => hasKey(id) && findServer(catalog, id)?.id !== id);
  const current = ids.filter((id) => !outdated.includes(id));
  const onlyOutdated = ids.length > 0 && current.length === 0 && profile === undefined;
  const named = onlyOutdated ? [] : selectServers(catalog, current, profile).filter(isInFile);

  const leaving = new Set(withDependencies(catalog, named));
  const staying = catalog.servers.filter((server) => isInFile(server) && !leaving.has(server));
  const required = new Set(withDependencies(catalog, staying));
  const unneeded = [...leaving].filter((server) => !required.has(server));
  return {
    names: new Set([...outdated, ...[...named, ...unneeded].filter(isInFile).flatMap(keysOf)]),
    stillRequired: named.filter((server) => required.has(server)).map(({ id }) => id),
  };
}
