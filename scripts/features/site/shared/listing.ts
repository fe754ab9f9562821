import type { Auth, Effect, Platform, SafetyLevel, Source, Status } from '../../../model/types.generated.ts';
import { NOT_STATED, type OrNotStated } from './labels.ts';

/** What servers and tools are both searched and filtered by. */
export interface Listed {
  id: string;
  name: string;
  description: string;
  domain: string;
  status: OrNotStated<Status>;
  safety: OrNotStated<SafetyLevel>;
  tags: string[];
  /** Of a server, those of its tools that are not blocked. */
  effects: Effect[];
}

/** What a tool takes from its server. */
export interface ServerTraits {
  auth: OrNotStated<Auth['type']>;
  /** Absent when it runs on all of them. */
  platforms?: Platform[];
  owners?: string[];
}

/** As much of a server as the list shows, searches and filters by. */
export interface SearchRow extends Listed, ServerTraits {
  subdomain?: string;
  sources: Source['type'][];
  replaces?: string[];
  toolCount: number;
}

export interface ToolRow extends Listed {
  server: string | null;
  /** What its server calls it, or else its id. */
  listedName: string;
  /** The folder of the page that describes it. */
  page: string;
  blocked?: true;
}

export interface SearchIndex {
  /** Each domain's name, by id. */
  domains: Record<string, string>;
  servers: SearchRow[];
  tools: ToolRow[];
}

/** A script, not JSON, since a page opened from disk may not fetch. It sets the global `searchIndex`. */
export const SEARCH_INDEX_FILE = 'search-index.js';

export const FILTERS = ['domain', 'status', 'safety', 'auth', 'effect', 'owner', 'platform'] as const;
export type Filter = (typeof FILTERS)[number];

export function passes(row: Listed & ServerTraits, filter: Filter, value: string): boolean {
  if (filter === 'platform') return row.platforms?.includes(value as Platform) ?? true;
  if (filter === 'effect') return row.effects.includes(value as Effect);
  if (filter === 'owner') return ownersOf(row).includes(value.toLowerCase());
  return row[filter] === value;
}

/** In lower case, since GitHub ignores it. */
export function ownersOf({ owners }: ServerTraits): string[] {
  return owners?.length ? owners.map((owner) => owner.toLowerCase()) : [NOT_STATED];
}
