import { UsageError } from '../../core/errors.ts';
import { formatJson } from '../../core/json.ts';
import { didYouMean } from '../../core/suggest.ts';
import { listOf } from '../../core/words.ts';
import { catalogServer } from '../../model/catalog.ts';
import { platformsOf } from '../../model/platform.ts';
import { createSearch } from '../../model/search.ts';
import type { Catalog, CatalogServer, Platform } from '../../model/types.generated.ts';
import { table } from '../../terminal/table.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { type CatalogOptions, openCatalog } from '../../workspace/catalog-source.ts';

export interface SearchOptions extends CatalogOptions {
  domain?: string;
  status?: string;
  safetyLevel?: string;
  auth?: string;
  tag?: string;
  platform?: Platform;
  limit?: number;
  format: string;
}

type Row = CatalogServer & { kind: 'server' | 'tool' };

/** The servers, and the tools that belong to none: in a registry of only tools, those are the entries. */
function rowsOf({ servers, tools }: Catalog): Row[] {
  const loneTools = tools
    .filter((tool) => tool.server === null)
    .map(({ id, name, description, domain, status, safety_level, tags }): Row => {
      return {
        ...catalogServer(id, { name, description: description ?? '', tags }),
        domain,
        status,
        safety_level,
        kind: 'tool',
      };
    });
  return [...servers.map((server): Row => ({ ...server, kind: 'server' })), ...loneTools];
}

function passes(row: Row, options: SearchOptions): boolean {
  const pairs = [
    [options.domain, row.domain],
    [options.status, row.status],
    [options.safetyLevel, row.safety_level],
    [options.auth, row.auth?.type],
  ];
  return (
    pairs.every(([wanted, actual]) => wanted === undefined || wanted === actual) &&
    (options.tag === undefined || row.tags.some((tag) => tag.toLowerCase() === options.tag?.toLowerCase())) &&
    (options.platform === undefined || platformsOf(row.sources).includes(options.platform))
  );
}

export async function searchCommand(words: string[], options: SearchOptions, terminal: Terminal): Promise<void> {
  const { catalog } = await openCatalog(options);
  const domains = catalog.domains.map(({ id }) => id);
  if (options.domain !== undefined && !domains.includes(options.domain)) {
    throw new UsageError(
      `there is no domain "${options.domain}"`,
      didYouMean(options.domain, domains) ?? `use ${listOf(domains, 'or')}`,
    );
  }
  const search = createSearch({
    servers: rowsOf(catalog).filter((row) => passes(row, options)),
    tools: catalog.tools,
  });
  const results = search(words.join(' '))
    .slice(0, options.limit)
    .map(({ id, kind, name, description, domain, status, safety_level, auth, tags }) => {
      return { id, kind, name, description, domain, status, safety_level, auth: auth?.type ?? null, tags };
    });

  if (options.format === 'json') return terminal.print(formatJson({ results }));
  if (results.length === 0) return terminal.notice('Nothing matches. Try fewer words or filters.');
  const rows = results.map((row) => [
    row.id,
    row.domain ?? '-',
    row.status ?? '-',
    row.safety_level ?? '-',
    row.description,
  ]);
  terminal.print(
    `${table([['ID', 'DOMAIN', 'STATUS', 'SAFETY', 'DESCRIPTION'], ...rows], terminal.stdout.columns).join('\n')}\n`,
  );
}
