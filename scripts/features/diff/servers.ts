import { countOf } from '../../core/words.ts';
import { DEFAULT_STARTUP_TIMEOUT } from '../../model/catalog.ts';
import { describeCost } from '../../model/token-cost.ts';
import type { CatalogServer } from '../../model/types.generated.ts';
import { differs, type ReportChange, reportQuote, without } from './change.ts';
import { compareFields, compareSafety, compareStatus, type FieldClasses, unsure } from './fields.ts';
import { compareInputs, reportNewInput } from './inputs.ts';
import { showFields } from './quote.ts';
import { compareSources, reportNewSource } from './sources.ts';

const SERVER_FIELDS: FieldClasses<CatalogServer> = {
  id: 'skip',
  replaces: 'skip',
  inputs: 'skip',
  sources: 'skip',
  status: compareStatus,
  safety_level: compareSafety,
  name: 'cosmetic',
  description: 'cosmetic',
  domain: 'cosmetic',
  subdomain: 'cosmetic',
  tags: 'cosmetic',
  version: 'cosmetic',
  homepage: 'cosmetic',
  icon: 'cosmetic',
  notes: 'cosmetic',
  defined_in: 'cosmetic',
  // An older lock or catalog lacks these two, and a lock that comes or goes is reported with its tools.
  tokens(before, after, report) {
    if (before === undefined || after === undefined) return;
    report('cosmetic', `its tools cost ${describeCost(after)}, where they cost ${describeCost(before)}`);
  },
  locked_source(before, after, report) {
    if (before && after) report('review', `its lock speaks for its ${after} source, not its ${before} source`);
  },
};

/** Shows a server that was not there before, whole. */
export function reportNewServer(server: CatalogServer, toolCount: number, report: ReportChange): void {
  report('additive', toolCount > 0 ? `new server with ${countOf(toolCount, 'tool')}` : 'new server');
  if (server.tokens) reportQuote(report, `its tools cost ${describeCost(server.tokens)}`);
  const told = ['id', 'defined_in', 'sources', 'inputs', 'tokens', 'locked_source'];
  if (server.startup_timeout === DEFAULT_STARTUP_TIMEOUT) told.push('startup_timeout');
  reportQuote(report, showFields(server, told));
  for (const source of server.sources) reportNewSource(source, report);
  for (const [name, input] of Object.entries(server.inputs)) reportNewInput(name, input, report);
}

/** Compares a server with the one that its id now leads to. `wasDamaged` says that part of the old one is missing. */
export function compareServers(
  before: CatalogServer,
  after: CatalogServer,
  wasDamaged: boolean,
  report: ReportChange,
): void {
  if (!differs(before, after)) return;
  const isRenamed = before.id !== after.id;
  for (const id of without(after.replaces ?? [], before.replaces ?? [])) {
    report('additive', `replaces ${id}, an id that keeps working`);
  }
  compareFields(before, after, isRenamed ? { ...SERVER_FIELDS, defined_in: 'skip' } : SERVER_FIELDS, report);
  const reportLaunch = wasDamaged ? unsure(report) : report;
  compareSources(before.sources, after.sources, reportLaunch);
  compareInputs(before, after, reportLaunch);
}
