import { compareText } from '../../../core/json.ts';
import { type ApiEntry, type ApiRegistry, isDeleted, serverList } from './registry.ts';

const DEFAULT_LIMIT = 100;
const MAX_LIMIT = 1000;

// The path is matched once decoded, so a proxy may turn the %2F in a name into a slash.
const ROUTE = /^\/servers(?:\/([^/]+\/[^/]+)\/versions(?:\/(.+?))??)?(?:\/index\.json|\/)?$/s;
const TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+ -]\d\d:\d\d)$/i;

export interface Answer {
  status: 200 | 400 | 404;
  body: object;
}

class BadRequest extends Error {}

/** Answers a GET. `path` is what follows the API's version, still percent-encoded. */
export function answer(registry: ApiRegistry, path: string, query: URLSearchParams): Answer {
  try {
    const match = ROUTE.exec(decodeURIComponent(path));
    if (!match) return notFound('There is no such route');
    const [, name, version] = match;
    if (name === undefined) return { status: 200, body: listServers(registry, query) };

    const entry = registry.byName.get(name);
    if (!entry || (isDeleted(entry) && !includesDeleted(query))) return notFound('Server not found');
    if (version === undefined) return { status: 200, body: serverList([entry]) };
    return hasVersion(entry, version) ? { status: 200, body: entry } : notFound('Version not found');
  } catch (error) {
    if (error instanceof URIError) return { status: 400, body: { error: 'The path is not valid percent-encoding' } };
    if (error instanceof BadRequest) return { status: 400, body: { error: error.message } };
    throw error;
  }
}

function notFound(error: string): Answer {
  return { status: 404, body: { error } };
}

function listServers({ entries }: ApiRegistry, query: URLSearchParams): object {
  const limit = limitOf(query);
  const after = fromCursor(query.get('cursor'));
  const search = query.get('search')?.toLowerCase() ?? '';
  const version = query.get('version') || 'latest';
  // A catalog has no dates, so any entry may have changed since. Listing them all keeps a mirror right.
  const since = query.get('updated_since');
  if (since && (!TIMESTAMP.test(since) || Number.isNaN(Date.parse(since.replace(' ', '+'))))) {
    throw new BadRequest('updated_since must be an RFC 3339 time, such as 2026-01-31T12:00:00Z');
  }
  const withDeleted = includesDeleted(query) || Boolean(since);

  const matches = entries.filter(
    (entry) =>
      compareText(entry.server.name, after) > 0 &&
      entry.server.name.toLowerCase().includes(search) &&
      hasVersion(entry, version) &&
      (withDeleted || !isDeleted(entry)),
  );
  const last = matches.length > limit ? matches[limit - 1] : undefined;
  return serverList(matches.slice(0, limit), last && toCursor(last.server.name));
}

function hasVersion(entry: ApiEntry, version: string): boolean {
  return version === 'latest' || version === entry.server.version;
}

function limitOf(query: URLSearchParams): number {
  const text = query.get('limit') || String(DEFAULT_LIMIT);
  if (!/^0*[1-9]\d*$/.test(text)) throw new BadRequest('limit must be a whole number from 1');
  return Math.min(Number(text), MAX_LIMIT);
}

function includesDeleted(query: URLSearchParams): boolean {
  const text = query.get('include_deleted') || 'false';
  if (!/^(true|false)$/i.test(text)) throw new BadRequest('include_deleted must be true or false');
  return text.toLowerCase() === 'true';
}

/** A cursor is the last name on its page, so it stays right across a restart with another catalog. */
function toCursor(name: string): string {
  return Buffer.from(name).toString('base64url');
}

function fromCursor(cursor: string | null): string {
  if (!cursor) return '';
  const name = Buffer.from(cursor, 'base64url').toString();
  if (toCursor(name) !== cursor || !name.includes('/')) throw new BadRequest('cursor must be a nextCursor of this API');
  return name;
}
