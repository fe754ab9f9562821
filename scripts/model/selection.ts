import { RosterError, UsageError } from '../core/errors.ts';
import { own } from '../core/json.ts';
import { didYouMean } from '../core/suggest.ts';
import { listOf } from '../core/words.ts';
import type { Catalog, CatalogServer } from './types.generated.ts';

const indexes = new WeakMap<Catalog, Map<string, CatalogServer>>();

/** The server with this id, or the one that replaces it. */
export function findServer(catalog: Catalog, id: string): CatalogServer | undefined {
  let index = indexes.get(catalog);
  if (!index) {
    index = new Map();
    for (const server of catalog.servers) for (const former of server.replaces ?? []) index.set(former, server);
    for (const server of catalog.servers) index.set(server.id, server);
    indexes.set(catalog, index);
  }
  return index.get(id.toLowerCase());
}

/** Like `findServer`, but an unknown id is a usage error with a suggestion. */
export function requireServer(catalog: Catalog, id: string): CatalogServer {
  const server = findServer(catalog, id);
  if (server) return server;
  const ids = catalog.servers.map((known) => known.id);
  throw new UsageError(`there is no server "${id}"`, didYouMean(id, ids) ?? 'find one with: mcp-roster search <words>');
}

/** The named servers and those of the profiles; with neither, all of them. */
export function selectServers(catalog: Catalog, ids: readonly string[], profiles?: readonly string[]): CatalogServer[] {
  if (ids.length === 0 && profiles === undefined) return catalog.servers;
  const members = (profiles ?? []).flatMap((name) => {
    const profile = own(catalog.profiles, name);
    if (profile) return profile.servers;
    const names = Object.keys(catalog.profiles);
    const hint = names.length > 0 ? `use ${listOf(names, 'or')}` : 'profiles are defined in registry/config.yaml';
    throw new UsageError(`there is no profile "${name}"`, hint);
  });
  return [...new Set([...ids, ...members].map((id) => requireServer(catalog, id)))];
}

/** These servers and all that they require: dependencies first, then by `startup_order`, then as given. */
export function withDependencies(catalog: Catalog, servers: readonly CatalogServer[]): CatalogServer[] {
  const requiredBy = (server: CatalogServer): CatalogServer[] =>
    (server.dependencies?.required ?? []).map((id) => requireServer(catalog, id));
  const byOrder = (list: Iterable<CatalogServer>): CatalogServer[] =>
    [...list].sort((a, b) => (a.startup_order ?? 0) - (b.startup_order ?? 0));

  const wanted = new Set(servers);
  for (const server of wanted) for (const dependency of requiredBy(server)) wanted.add(dependency);

  const entered = new Set<CatalogServer>();
  const ordered = new Set<CatalogServer>();
  const stack = byOrder(wanted).reverse();
  for (let server = stack.pop(); server; server = stack.pop()) {
    if (entered.has(server)) {
      ordered.add(server);
      continue;
    }
    entered.add(server);
    stack.push(server, ...byOrder(requiredBy(server).filter((dependency) => !entered.has(dependency))).reverse());
  }
  return [...ordered];
}

/** Stub and archived servers are listed, but never started. */
export function isStartable(server: Pick<CatalogServer, 'status'>): boolean {
  return server.status !== 'stub' && server.status !== 'archived';
}

/** To end any sentence that says a server is deprecated or archived. Empty when it has no successor. */
export function successorNote({ replaced_by: successor }: Pick<CatalogServer, 'replaced_by'>): string {
  return successor === undefined ? '' : `; use ${successor} instead`;
}

/** Refuses a server that is not to be started, and returns a warning for one that is on its way out. */
export function checkStatus(server: CatalogServer): string | undefined {
  if (!isStartable(server)) {
    const state = server.status === 'stub' ? 'a stub' : 'archived';
    throw new RosterError(`${server.id} is ${state}, so it is not started${successorNote(server)}`);
  }
  return server.status === 'deprecated' ? `${server.id} is deprecated${successorNote(server)}` : undefined;
}
