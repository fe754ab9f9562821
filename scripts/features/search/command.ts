import { UsageError } from '../../core/errors.ts';
import { asList, formatJson } from '../../core/json.ts';
import { didYouMean } from '../../core/suggest.ts';
import { listOf } from '../../core/words.ts';
import { platformsOf } from '../../model/platform.ts';
import { createSearch } from '../../model/search.ts';
import { successorNote } from '../../model/selection.ts';
import type { Effect, Platform } from '../../model/types.generated.ts';
import { csv } from '../../terminal/csv.ts';
import { table } from '../../terminal/table.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { type CatalogOptions, openCatalog } from '../../workspace/catalog-source.ts';
import {
  type Result,
  type Row,
  SERVER_KEYS,
  serverResult,
  serverRows,
  TOOL_KEYS,
  toolResult,
  toolRows,
} from './rows.ts';

export interface SearchOptions extends CatalogOptions {
  tools?: boolean;
  effect?: Effect;
  owner?: string;
  domain?: string;
  status?: string;
  safetyLevel?: string;
  auth?: string;
  tag?: string;
  platform?: Platform;
  limit?: number;
  format: string;
}

const SERVER_COLUMNS = {
  ID: 'id',
  DOMAIN: 'domain',
  STATUS: 'status',
  SAFETY: 'safety_level',
  DESCRIPTION: 'description',
};
const TOOL_COLUMNS = { ID: 'id', EFFECT: 'effect', SAFETY: 'safety_level', DESCRIPTION: 'description' };

function passes(row: Row, options: SearchOptions): boolean {
  const pairs = [
    [options.domain, row.domain],
    [options.status, row.status],
    [options.safetyLevel, row.safety_level],
    [options.auth, row.auth?.type],
    [options.effect, row.tool?.effect],
  ];
  const plain = (word: string): string => word.toLowerCase().replace(/^@/, '');
  const lists = (words: string[] = [], wanted?: string): boolean =>
    wanted === undefined || words.map(plain).includes(plain(wanted));
  return (
    pairs.every(([wanted, actual]) => wanted === undefined || wanted === actual) &&
    lists(row.tool?.tags ?? row.tags, options.tag) &&
    lists(row.owners, options.owner) &&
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
  const rows = (options.tools ? toolRows(catalog) : serverRows(catalog)).filter((row) => passes(row, options));
  const search = createSearch({ servers: rows, tools: options.tools ? [] : catalog.tools });
  const found = search(words.join(' ')).slice(0, options.limit);
  const results = found.map(options.tools ? toolResult : serverResult);
  const cellsOf = (from: Result[], keys: string[], absent: string): string[][] =>
    from.map((result) => keys.map((key) => asList(result[key] ?? absent).join(', ')));

  if (options.format === 'json') return terminal.print(formatJson({ results }));
  if (options.format === 'csv') {
    const keys = options.tools ? TOOL_KEYS : SERVER_KEYS;
    return terminal.print(csv([keys, ...cellsOf(results, keys, '')]));
  }
  if (results.length === 0) return terminal.notice('Nothing matches. Try fewer words or filters.');
  const columns = options.tools ? TOOL_COLUMNS : SERVER_COLUMNS;
  const shown = found.map((row, index) => ({ ...results[index], ...remarksOn(row) }));
  const lines = table([Object.keys(columns), ...cellsOf(shown, Object.values(columns), '-')], terminal.stdout.columns);
  terminal.print(`${lines.join('\n')}\n`);
}

/** What a table has no column for. */
function remarksOn(row: Row): Result {
  if (row.tool?.blocked) return { effect: `${row.tool.effect} (blocked)` };
  return { status: row.status && row.status + successorNote(row) };
}
