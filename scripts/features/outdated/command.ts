import { formatJson } from '../../core/json.ts';
import { buildCatalog } from '../../model/catalog.ts';
import { Lookups } from '../../runtime/indexes/lookups.ts';
import { minAgeOf } from '../../runtime/indexes/newest.ts';
import { endBy, Interruption, interruptibly } from '../../runtime/process/interruption.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { findRoot } from '../../workspace/root.ts';
import { loadValidRegistry } from '../../workspace/validate.ts';
import { prettyResults, resultsOf } from './report.ts';
import { compare, serversToSurvey, survey } from './survey.ts';

export interface OutdatedOptions {
  root?: string;
  minAge?: number;
  format: 'pretty' | 'json';
}

export async function outdatedCommand(
  ids: readonly string[],
  options: OutdatedOptions,
  terminal: Terminal,
): Promise<void> {
  const registry = loadValidRegistry(findRoot(options.root));
  const settings = registry.settings?.value;
  const minAgeDays = minAgeOf(settings, options.minAge);
  const servers = serversToSurvey(buildCatalog(registry), ids, terminal);
  const surveyed = await interruptibly((signal) => {
    const lookups = new Lookups({ env: process.env, signal, report: () => {} });
    return survey(servers, settings, (pin) => compare(pin, lookups, minAgeDays), terminal);
  });
  if (surveyed instanceof Interruption) return endBy(surveyed.signal, terminal);

  for (const { server, pins } of surveyed) {
    if (pins.length === 0) terminal.notice(`${server.id} has no package, image or repository to look up.`);
  }
  const results = surveyed.flatMap(resultsOf);
  terminal.print(options.format === 'json' ? formatJson({ results }) : prettyResults(results));
  if (results.some(({ verdict }) => verdict === 'gone')) terminal.exitCode = 1;
}
