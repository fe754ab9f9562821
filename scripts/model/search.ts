import MiniSearch from 'minisearch';
import type { CatalogServer, CatalogTool } from './types.generated.ts';

type Searchable = Pick<CatalogServer, 'id' | 'name' | 'description' | 'domain' | 'tags'> &
  Partial<Pick<CatalogServer, 'replaces' | 'subdomain'>>;

const BOOSTS = { id: 6, name: 5, tags: 3, domain: 2, description: 1, tools: 0.5 };

function plain(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

function squashed(text: string): string {
  return plain(text).replace(/[^\p{L}\d]/gu, '');
}

/**
 * Indexes servers once and returns the search: every word must match, by prefix or with a typo. A server that is
 * called what was asked for comes before those that mention it. An empty query gives them all.
 */
export function createSearch<T extends Searchable>(catalog: {
  servers: readonly T[];
  tools?: readonly Pick<CatalogTool, 'server' | 'listed_name'>[];
}): (query: string) => T[] {
  const { servers, tools = [] } = catalog;
  const toolNames = new Map<string | null, string>();
  for (const { server, listed_name } of tools) toolNames.set(server, `${toolNames.get(server) ?? ''} ${listed_name}`);
  const rows = servers.map((server, position) => ({
    position,
    id: [server.id, ...(server.replaces ?? [])].join(' '),
    name: server.name,
    tags: server.tags.join(' '),
    domain: `${server.domain ?? ''} ${server.subdomain ?? ''}`,
    description: server.description,
    tools: toolNames.get(server.id) ?? '',
  }));
  const index = new MiniSearch({
    idField: 'position',
    fields: Object.keys(BOOSTS),
    processTerm: plain,
    searchOptions: {
      boost: BOOSTS,
      combineWith: 'AND',
      prefix: (term) => term.length > 1,
      // Two swapped letters count as two edits.
      fuzzy: (term) => (term.length < 4 ? false : term.length < 6 ? 1 : 2),
    },
  });
  index.addAll(rows);
  const labels = servers.map((server) => [server.id, ...(server.replaces ?? []), server.name].map(squashed));
  // For what whole words miss: "sql" in "PostgreSQL", and scripts that put no space between words.
  const texts = rows.map((row) =>
    plain(`${row.id} ${row.name} ${row.tags} ${/\P{ASCII}/u.test(row.description) ? row.description : ''}`),
  );

  return (query) => {
    const phrase = plain(query.trim());
    if (phrase === '') return [...servers];
    const wanted = squashed(query);
    const named = labels.flatMap((names, position) => (wanted !== '' && names.includes(wanted) ? [position] : []));
    named.sort((a, b) => Number(servers[b]?.id === phrase) - Number(servers[a]?.id === phrase));
    const hits = index.search(query);
    // A word that matched, perhaps with a typo, is its whole name.
    const nearlyNamed = hits.filter((hit) => labels[hit.id]?.some((label) => hit.terms.includes(label)));
    const ranked = [...nearlyNamed, ...hits].map((hit): number => hit.id);
    const containing = texts.flatMap((text, position) => (text.includes(phrase) ? [position] : []));
    return [...new Set([...named, ...ranked, ...containing])].map((position) => servers[position] as T);
  };
}
