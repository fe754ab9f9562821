import { sortBy } from '../../../core/json.ts';
import { OFFICIAL_META } from '../../../formats/server-json/names.ts';
import type { ServerJson } from '../../../formats/server-json/types.generated.ts';
import { toServerJson } from '../../../formats/server-json/write.ts';
import { isStartable } from '../../../model/selection.ts';
import { ToolGate } from '../../../model/tool-gate.ts';
import type { Catalog, CatalogServer } from '../../../model/types.generated.ts';
import { installable } from './installable.ts';

/** What GitHub Copilot asks of a registry. */
export const CORS: Record<string, string> = {
  'Access-Control-Allow-Origin': '*',
  'Access-Control-Allow-Methods': 'GET, OPTIONS',
  'Access-Control-Allow-Headers': 'Authorization, Content-Type',
};

export interface ApiEntry {
  server: ServerJson;
  /** The API lets a registry leave this out, but VS Code does not. */
  _meta: { [OFFICIAL_META]: { status: 'active' | 'deprecated' | 'deleted'; isLatest: true } };
}

/** A catalog as the registry API sees it: one version of each name. */
export interface ApiRegistry {
  /** Sorted by name. */
  entries: ApiEntry[];
  /** By name, and by the names that former ids gave. */
  byName: Map<string, ApiEntry>;
  warnings: string[];
}

export function apiRegistry(catalog: Catalog): ApiRegistry {
  const { servers, namespace } = catalog;
  const byName = new Map<string, ApiEntry>();
  const formerNames: [string, ApiEntry][] = [];
  const warnings: string[] = [];
  // An entry that states its name has a better claim to it than one whose id happens to give it.
  for (const server of sortBy(servers, ({ official_name }) => (official_name ? 'a' : 'b'))) {
    const { json, losses } = offeredRecord(server, catalog);
    // Still listed, since a client that uses the registry as an allow list looks servers up by name.
    const record = json ?? toServerJson({ ...server, sources: [] }, { namespace }).json;
    if (!record || byName.has(record.name)) {
      const reason = record ? `another entry has the name ${record.name}` : losses.join('; ');
      warnings.push(`${server.id} is not in the registry API: ${reason}`);
      continue;
    }
    if (!json) warnings.push(`${server.id} has nothing to install in the registry API: ${losses.join('; ')}`);
    const entry = toEntry(server, record);
    byName.set(record.name, entry);
    const [prefix] = record.name.split('/');
    if (!server.official_name) for (const id of server.replaces ?? []) formerNames.push([`${prefix}/${id}`, entry]);
  }
  const entries = sortBy(byName.values(), (entry) => entry.server.name);
  return { entries, byName: new Map([...formerNames, ...byName]), warnings };
}

/** No record when nothing of the server can be installed from one. `losses` then says why. */
function offeredRecord(server: CatalogServer, catalog: Catalog): { json?: ServerJson; losses: string[] } {
  const { reason } = new ToolGate(catalog, server);
  if (reason && isStartable(server)) return { losses: [`${reason}, and a client would start it unfiltered`] };
  const { server: offered, reasons } = installable(server);
  if (offered.sources.length === 0 && reasons.length > 0) return { losses: [...new Set(reasons)] };
  return toServerJson(offered, { namespace: catalog.namespace });
}

function toEntry({ status }: CatalogServer, record: ServerJson): ApiEntry {
  // A stub is never started, so a client is offered no way to.
  const server = status === 'stub' ? { ...record, packages: undefined, remotes: undefined } : record;
  const official = status === 'archived' ? 'deleted' : status === 'deprecated' ? status : 'active';
  return { server, _meta: { [OFFICIAL_META]: { status: official, isLatest: true } } };
}

export function isDeleted(entry: ApiEntry): boolean {
  return entry._meta[OFFICIAL_META].status === 'deleted';
}

export function serverList(servers: readonly ApiEntry[], nextCursor?: string): object {
  return { servers, metadata: { nextCursor, count: servers.length } };
}
