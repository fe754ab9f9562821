import type { Auth, Platform, SafetyLevel, Source, Status } from '../../../model/types.generated.ts';
import type { OrNotStated } from './labels.ts';

/** As much of a server as the list shows, searches and filters by. */
export interface SearchRow {
  id: string;
  name: string;
  description: string;
  domain: string;
  subdomain?: string;
  status: OrNotStated<Status>;
  safety: OrNotStated<SafetyLevel>;
  auth: OrNotStated<Auth['type']>;
  /** Absent when it runs on all of them. */
  platforms?: Platform[];
  sources: Source['type'][];
  tags: string[];
  replaces?: string[];
  /** The names of its tools. */
  tools: string[];
}

export interface SearchIndex {
  /** Each domain's name, by id. */
  domains: Record<string, string>;
  servers: SearchRow[];
}

/** A script, not JSON, since a page opened from disk may not fetch. It sets the global `searchIndex`. */
export const SEARCH_INDEX_FILE = 'search-index.js';

export const FILTERS = ['domain', 'status', 'safety', 'auth', 'platform'] as const;
export type Filter = (typeof FILTERS)[number];

export function passes(server: SearchRow, filter: Filter, value: string): boolean {
  if (filter !== 'platform') return server[filter] === value;
  return server.platforms?.includes(value as Platform) ?? true;
}
