import { Option } from 'commander';
import { UsageError } from '../../core/errors.ts';
import { formatJson } from '../../core/json.ts';
import { didYouMean, listOf } from '../../core/suggest.ts';
import { catalogServer } from '../../model/catalog.ts';
import { PLATFORMS, platformsOf } from '../../model/platform.ts';
import { createSearch } from '../../model/search.ts';
import type { Catalog, CatalogServer, Platform } from '../../model/types.generated.ts';
import { AUTH_TYPES, SAFETY_LEVELS, STATUSES } from '../../model/vocabulary.ts';
import { table } from '../../terminal/table.ts';
import { notice, print } from '../../terminal/terminal.ts';
import { type CatalogOptions, openCatalog } from '../../workspace/catalog-source.ts';
import { catalogOption, type Define, examples, formatOption, rootOption, wholeNumber } from '../command.ts';

interface Options extends CatalogOptions {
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

function passes(row: Row, options: Options): boolean {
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

export const define: Define = (command) => {
  command
    .argument('[words...]', 'every word must match, though a typo is forgiven; with none, everything matches')
    .addOption(rootOption())
    .addOption(catalogOption())
    .option('--domain <id>', 'only this domain')
    .addOption(new Option('--status <status>', 'only this status').choices(Object.keys(STATUSES)))
    .addOption(new Option('--safety-level <level>', 'only this safety level').choices(Object.keys(SAFETY_LEVELS)))
    .addOption(new Option('--auth <type>', 'only this kind of auth').choices(Object.keys(AUTH_TYPES)))
    .addOption(new Option('--platform <os-arch>', 'only what runs there').choices(PLATFORMS))
    .option('--tag <word>', 'only what has this tag')
    .option('--limit <n>', 'at most this many results', wholeNumber(1))
    .addOption(formatOption('pretty', 'json'))
    .addHelpText('after', examples('search pull requests', 'search --safety-level low --auth none'))
    .action(async (words: string[], options: Options) => {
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

      if (options.format === 'json') return print(formatJson({ results }));
      if (results.length === 0) return notice('Nothing matches. Try fewer words or filters.');
      const rows = results.map((row) => [
        row.id,
        row.domain ?? '-',
        row.status ?? '-',
        row.safety_level ?? '-',
        row.description,
      ]);
      print(
        `${table([['ID', 'DOMAIN', 'STATUS', 'SAFETY', 'DESCRIPTION'], ...rows], process.stdout.columns).join('\n')}\n`,
      );
    });
};
