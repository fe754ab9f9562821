import MiniSearch, { type Query, type SearchResult } from 'minisearch';
import type { CatalogServer, CatalogTool } from './types.generated.ts';

type Searchable = Pick<CatalogServer, 'id' | 'name' | 'description' | 'domain' | 'tags'> &
  Partial<Pick<CatalogServer, 'replaces' | 'subdomain'>>;

const BOOSTS = { id: 6, name: 5, tags: 3, domain: 2, description: 1, tools: 0.5 };

/** How people phrase a wish. A server need not have these words. */
const FILLER = new Set(
  `a an the any some something anything thing to for of with in on from about that which and or is are can
  i me my we our need want find looking mcp server servers tool tools`.split(/\s+/),
);
const MAX_SWAPPED_LENGTH = 30;

const tokenize: (text: string) => string[] = MiniSearch.getDefault('tokenize');

function plain(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

function squashed(text: string): string {
  return plain(text).replace(/[^\p{L}\d]/gu, '');
}

/** The word with each pair of neighbouring letters swapped. */
function swapsOf(word: string): string[] {
  const letters = [...word];
  return letters
    .slice(1)
    .map((next, at) => [...letters.slice(0, at), next, letters[at], ...letters.slice(at + 2)].join(''));
}

/** Those that have every word come first, then those that lack only filler. */
function hitsFor(index: MiniSearch, query: string): SearchResult[] {
  const spellings = (word: string): Query => {
    if (word.length < 3 || word.length > MAX_SWAPPED_LENGTH || FILLER.has(word)) return word;
    if (index.search(word, { fuzzy: false }).length > 0) return word;
    return { combineWith: 'OR', queries: [word, { combineWith: 'OR', fuzzy: false, queries: swapsOf(word) }] };
  };
  const words = tokenize(plain(query)).filter((word) => word !== '');
  const all = words.map(spellings);
  const essential = all.filter((_, at) => !FILLER.has(words[at] ?? ''));
  const attempts = essential.length < all.length ? [all, essential] : [all];
  return attempts.flatMap((queries) => (queries.length > 0 ? index.search({ combineWith: 'AND', queries }) : []));
}

/**
 * Indexes servers once and returns the search: every word but filler must match, by prefix or with a typo. A server
 * that is called what was asked for comes before those that mention it. An empty query gives them all.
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
    const hits = hitsFor(index, query);
    // A word that matched, perhaps with a typo, is its whole name.
    const nearlyNamed = hits.filter((hit) => labels[hit.id]?.some((label) => hit.terms.includes(label)));
    const ranked = [...nearlyNamed, ...hits].map((hit): number => hit.id);
    const containing = texts.flatMap((text, position) => (text.includes(phrase) ? [position] : []));
    return [...new Set([...named, ...ranked, ...containing])].map((position) => servers[position] as T);
  };
}
