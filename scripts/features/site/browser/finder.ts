import { createSearch } from '../../../model/search.ts';
import { FILTERS, passes, type SearchIndex, type SearchRow } from '../shared/listing.ts';
import { type Page, pageOf } from '../shared/pager.ts';

declare global {
  /** Set by the search index's script. */
  var searchIndex: SearchIndex;
}

export interface Found {
  page: Page<SearchRow>;
  domains: SearchIndex['domains'];
}

/** Returns what answers a list page's query string, with the ranking of `mcp-roster search`. */
export function createFinder({ servers, domains }: SearchIndex): (queryString: string) => Found {
  let search: ((words: string) => SearchRow[]) | undefined;
  const ranked = (words: string): SearchRow[] => {
    // Indexing is the slow part, and filters do without it.
    search ??= createSearch({
      servers,
      tools: servers.map(({ id, tools }) => ({ server: id, listed_name: tools.join(' ') })),
    });
    return search(words);
  };
  return (queryString) => {
    const query = new URLSearchParams(queryString);
    let matches = query.has('q') ? ranked(query.get('q') ?? '') : servers;
    for (const filter of FILTERS) {
      const value = query.get(filter);
      if (value) matches = matches.filter((server) => passes(server, filter, value));
    }
    return { page: pageOf(matches, Number(query.get('page'))), domains };
  };
}
