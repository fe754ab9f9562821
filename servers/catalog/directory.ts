import { RosterError } from '../../scripts/core/errors.ts';
import { didYouMean } from '../../scripts/core/suggest.ts';
import { createSearch } from '../../scripts/model/search.ts';
import { findServer, isStartable, selectServers, successorNote } from '../../scripts/model/selection.ts';
import { ToolGate } from '../../scripts/model/tool-gate.ts';
import type { Catalog, CatalogServer, RemoteSource } from '../../scripts/model/types.generated.ts';

/** A server that the gateway offers, with the first of its remote sources. */
export type Offered = CatalogServer & { remote: RemoteSource; gate: ToolGate };

const SEARCH_HINT = 'find an id with search_remote_mcp_servers';

/** The servers that an agent may enable. */
export class Directory {
  readonly #catalog: Catalog;
  readonly #offered = new Map<string, Offered>();
  #search: ((query: string) => Offered[]) | undefined;

  constructor(catalog: Catalog, profile?: string[]) {
    this.#catalog = catalog;
    for (const server of selectServers(catalog, [], profile)) {
      const remote = server.sources.find((source) => source.type === 'remote');
      if (!remote || !isStartable(server)) continue;
      const gate = new ToolGate(catalog, server);
      if (!gate.whyNot('remote')) this.#offered.set(server.id, { ...server, remote, gate });
    }
  }

  get size(): number {
    return this.#offered.size;
  }

  has(id: string): boolean {
    return this.#offered.has(id);
  }

  search(query: string): Offered[] {
    if (query.trim() === '') return [...this.#offered.values()];
    // Indexing a large catalog takes seconds, and clients allow only a few for start-up.
    this.#search ??= createSearch({
      servers: [...this.#offered.values()],
      tools: this.#catalog.tools.filter((tool) => !tool.blocked),
    });
    return this.#search(query);
  }

  /** By its id or a former one. */
  find(id: string): Offered | undefined {
    return this.#offered.get(findServer(this.#catalog, id)?.id ?? id);
  }

  require(id: string): Offered {
    const offered = this.find(id);
    if (offered) return offered;
    const known = findServer(this.#catalog, id);
    if (known)
      throw new RosterError(`${known.id} is not offered here, as ${whyLeftOut(this.#catalog, known)}`, SEARCH_HINT);
    const guess = didYouMean(id, this.#offered.keys());
    throw new RosterError(`there is no server "${id}"`, guess ? `${guess} Otherwise ${SEARCH_HINT}` : SEARCH_HINT);
  }
}

function whyLeftOut(catalog: Catalog, server: CatalogServer): string {
  if (!isStartable(server)) return `its status is ${server.status}${successorNote(server)}`;
  if (!server.sources.some(({ type }) => type === 'remote')) return 'it has no remote source';
  return new ToolGate(catalog, server).whyNot('remote') ?? "it is not in the gateway's profile";
}
