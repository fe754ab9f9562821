import { PLATFORMS, platformsOf } from '../../model/platform.ts';
import type { Catalog, CatalogServer, CatalogTool } from '../../model/types.generated.ts';
import { UNKNOWN_ADDRESS } from './shared/address.ts';
import { NOT_STATED } from './shared/labels.ts';
import type { SearchIndex, SearchRow } from './shared/listing.ts';

const SUMMARY_LENGTH = 400;

/** Where a site is published. */
export interface SiteLocation {
  /** Empty, or a path with a slash in front and none behind. */
  basePath: string;
  /** Its public address, base path included, with no slash behind. */
  url?: string;
}

/** What the registry API can do where the site is hosted. */
export interface ApiSupport {
  /** Answers `?search=`. */
  searches: boolean;
  /** Sends all the CORS headers that GitHub Copilot asks for. */
  sendsCors: boolean;
  /** Answers at `v0.1/servers` itself, and not only at its index file. */
  hasRoutes: boolean;
}

/** A catalog, indexed once so that no page has to walk it. */
export interface SiteData extends Omit<SearchIndex, 'tools'> {
  api: ApiSupport;
  /** A file's address from the top of the site, with a hash of its content. */
  assetAddress(path: string): string;
  catalog: Catalog;
  basePath: string;
  address: string;
  /** By server id. */
  tools: Map<string, CatalogTool[]>;
  /** The tools that belong to no server. */
  looseTools: CatalogTool[];
  /** The names of the profiles that hold a server, by its id. */
  profiles: Map<string, string[]>;
}

export function siteData(catalog: Catalog, { basePath, url }: SiteLocation): Omit<SiteData, 'api' | 'assetAddress'> {
  const tools = new Map(catalog.servers.map((server): [string, CatalogTool[]] => [server.id, []]));
  const looseTools: CatalogTool[] = [];
  for (const tool of catalog.tools) (tools.get(tool.server ?? '') ?? looseTools).push(tool);

  const profiles = new Map<string, string[]>();
  for (const [name, { servers }] of Object.entries(catalog.profiles)) {
    for (const id of servers) profiles.set(id, [...(profiles.get(id) ?? []), name]);
  }

  const names = new Map(catalog.domains.map(({ id, name }) => [id, name]));
  const servers = catalog.servers.map((server) => toListing(server, tools.get(server.id) ?? []));
  const nameOf = (id: string): string => (id === NOT_STATED ? 'No domain' : (names.get(id) ?? id));
  const used = new Set([...servers, ...looseTools].map(({ domain }) => domain ?? NOT_STATED));
  const domains = Object.fromEntries([...used].map((id) => [id, nameOf(id)]));
  return { catalog, basePath, address: url ?? UNKNOWN_ADDRESS, servers, domains, tools, looseTools, profiles };
}

function toListing(server: CatalogServer, tools: readonly CatalogTool[]): SearchRow {
  const platforms = platformsOf(server.sources);
  const usable = tools.filter(({ blocked }) => !blocked);
  return {
    id: server.id,
    name: server.name,
    description: summaryOf(server.description),
    domain: server.domain ?? NOT_STATED,
    subdomain: server.subdomain,
    status: server.status ?? NOT_STATED,
    safety: server.safety_level ?? NOT_STATED,
    auth: server.auth?.type ?? NOT_STATED,
    platforms: platforms.length < PLATFORMS.length ? platforms : undefined,
    sources: [...new Set(server.sources.map((source) => source.type))],
    tags: server.tags,
    replaces: server.replaces,
    owners: server.owners,
    effects: tools.length > 0 ? [...new Set(usable.map(({ effect = 'unknown' }) => effect))] : ['unknown'],
    toolCount: tools.length,
  };
}

/** The start of a description, on one line. */
export function summaryOf(description: string): string {
  const line = description.replace(/\s+/g, ' ').trim();
  return line.length > SUMMARY_LENGTH ? `${line.slice(0, SUMMARY_LENGTH).replace(/[\uD800-\uDBFF]$/, '')}…` : line;
}

/** The first line's first sentence. A full stop ends it unless a small letter follows, or it is part of "e.g." or its like. */
export function firstSentenceOf(description: string): string {
  const [sentence = ''] = description.trim().split(/(?<=\.)(?<!\b(?:e\.g|i\.e|vs|cf|incl)\.)\s+(?!\p{Ll})|\n/u, 1);
  return sentence;
}
