import { createSearch } from '../../../model/search.ts';
import { NOT_STATED } from '../shared/labels.ts';
import {
  FILTERS,
  type Listed,
  passes,
  type SearchIndex,
  type SearchRow,
  type ServerTraits,
  type ToolRow,
} from '../shared/listing.ts';
import { type Page, pageOf } from '../shared/pager.ts';

declare global {
  /** Set by the search index's script. */
  var searchIndex: SearchIndex;
}

export type Found = Pick<SearchIndex, 'domains'> &
  ({ kind: 'server'; page: Page<SearchRow> } | { kind: 'tool'; page: Page<ToolRow> });

/** Returns what answers a list page's query string, with the ranking of `mcp-roster search`. */
export function createFinder({ servers, tools, domains }: SearchIndex): (queryString: string) => Found {
  const byId = new Map<string | null, SearchRow>(servers.map((server) => [server.id, server]));
  const toolRows = tools.map((tool): ToolRow & ServerTraits => {
    const { auth = NOT_STATED, platforms, owners } = byId.get(tool.server) ?? {};
    return { ...tool, auth, platforms, owners };
  });
  const findServers = finderOf(servers, tools);
  const findTools = finderOf(toolRows, []);
  return (queryString) => {
    const query = new URLSearchParams(queryString);
    if (query.get('in') === 'tools') return { kind: 'tool', page: findTools(query), domains };
    return { kind: 'server', page: findServers(query), domains };
  };
}

/** A row has to pass every filter, with any of that filter's values. */
function finderOf<T extends Listed & ServerTraits>(rows: T[], tools: ToolRow[]): (query: URLSearchParams) => Page<T> {
  let search: ((words: string) => T[]) | undefined;
  const ranked = (words: string): T[] => {
    // Indexing is the slow part, and filters do without it.
    search ??= createSearch({
      servers: rows,
      tools: tools.map(({ server, listedName }) => ({ server, listed_name: listedName })),
    });
    return search(words);
  };
  return (query) => {
    let matches = query.has('q') ? ranked(query.get('q') ?? '') : rows;
    for (const filter of FILTERS) {
      const values = query.getAll(filter);
      if (values.length > 0) matches = matches.filter((row) => values.some((value) => passes(row, filter, value)));
    }
    return pageOf(matches, Number(query.get('page')));
  };
}
