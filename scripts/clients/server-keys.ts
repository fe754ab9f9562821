import { officialNameOf } from '../model/server-id.ts';
import type { Catalog, CatalogServer } from '../model/types.generated.ts';
import type { Client } from './client.ts';

/** The name under which a client's file holds the server with this id. */
export function keyOfId({ reservedNames = [] }: Client, id: string): string {
  return reservedNames.includes(id) ? `${id}-server` : id;
}

/** Every name under which `config` may have written a server. */
export function keysOfServer(client: Client, server: CatalogServer, { namespace }: Catalog): string[] {
  const registryName = client.matchesRegistryNames ? [officialNameOf(server, namespace)] : [];
  return [...new Set([keyOfId(client, server.id), server.id, ...registryName])];
}
