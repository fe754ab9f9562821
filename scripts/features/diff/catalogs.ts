import { groupBy } from '../../core/groups.ts';
import { canonicalJson, compareText, own } from '../../core/json.ts';
import { countOf, listOf } from '../../core/words.ts';
import { findServer } from '../../model/selection.ts';
import type { Catalog, CatalogServer, CatalogTool } from '../../model/types.generated.ts';
import type { Side } from '../../workspace/snapshot.ts';
import { CHANGE_CLASSES, type Change, type Diff, type ReportChange, without } from './change.ts';
import { about, compareFields, type FieldClasses } from './fields.ts';
import { renameFinder } from './renames.ts';
import { compareServers } from './servers.ts';
import { originOf, reportNewSource } from './sources.ts';
import { compareTools } from './tools.ts';

type ReportFor = (server?: string | null, tool?: string) => ReportChange;

/** Everything that differs between two catalogs, most serious first, and the release that it calls for. */
export function diffCatalogs(base: Side, head: Side): Diff {
  const found = new Map<string, Change>();
  const reportFor: ReportFor = (server, tool) => (kind, message) => {
    const change = { class: kind, ...(server && { server }), ...(tool && { tool }), message };
    found.set(JSON.stringify(change), change);
  };
  diffSettings(base.catalog, head.catalog, reportFor());
  const added = diffServers(base.catalog, head.catalog, reportFor);
  diffTools(base, head, added, reportFor);

  const changes = [...found.values()].sort(
    (a, b) =>
      CHANGE_CLASSES.indexOf(a.class) - CHANGE_CLASSES.indexOf(b.class) ||
      compareText(a.server ?? '', b.server ?? '') ||
      compareText(a.tool ?? '', b.tool ?? ''),
  );
  const classes = new Set(changes.map((change) => change.class));
  const bump = classes.has('breaking')
    ? 'major'
    : classes.has('additive')
      ? 'minor'
      : classes.size > 0
        ? 'patch'
        : 'none';
  return { bump, changes };
}

function diffSettings(before: Catalog, after: Catalog, report: ReportChange): void {
  const fields: FieldClasses<Catalog> = {
    version: 'skip',
    servers: 'skip',
    tools: 'skip',
    profiles: 'skip',
    domains: 'skip',
    name: 'cosmetic',
  };
  compareFields(before, after, fields, about('catalog', report));

  const domains = new Map(before.domains.map((domain) => [domain.id, domain]));
  for (const domain of after.domains) {
    const old = domains.get(domain.id);
    const prose = { name: 'cosmetic', description: 'cosmetic', subdomains: 'cosmetic' } as const;
    if (old) compareFields(old, domain, prose, about(`domain ${domain.id}`, report));
    else report('additive', `new domain ${domain.id}`);
    domains.delete(domain.id);
  }
  for (const id of domains.keys()) report('review', `the domain ${id} was removed`);

  for (const name of without(Object.keys(after.profiles), Object.keys(before.profiles))) {
    report('additive', `new profile ${name}`);
  }
  const currentIds = (ids: string[]): string[] => ids.map((id) => findServer(after, id)?.id ?? id);
  for (const [name, old] of Object.entries(before.profiles)) {
    const now = own(after.profiles, name);
    if (!now) {
      report('breaking', `the profile ${name} was removed`);
      continue;
    }
    const lost = without(currentIds(old.servers), currentIds(now.servers));
    const gained = without(currentIds(now.servers), currentIds(old.servers));
    if (lost.length > 0) report('review', `the profile ${name} no longer has ${listOf(lost)}`);
    if (gained.length > 0) report('additive', `the profile ${name} now has ${listOf(gained)}`);
    compareFields(old, now, { servers: 'skip', description: 'cosmetic' }, about(`profile ${name}`, report));
  }
}

/** Returns the ids of the servers that are new. */
function diffServers(before: Catalog, after: Catalog, reportFor: ReportFor): Set<string> {
  const continued = new Set(before.servers.map(({ id }) => findServer(after, id)));
  const added = after.servers.filter((server) => !continued.has(server));
  const traitsOf = (server: CatalogServer): string[] => [...server.sources.map(originOf), server.name];
  const renamedTo = renameFinder(added, ({ id }) => id, traitsOf);

  for (const old of before.servers) {
    const now = findServer(after, old.id);
    if (now) {
      compareServers(old, now, reportFor(now.id));
      for (const id of (old.replaces ?? []).filter((former) => findServer(after, former) !== now)) {
        reportFor(now.id)('breaking', `its former id ${id} no longer leads to it`);
      }
    } else {
      const guess = renamedTo(old);
      const hint = guess ? `; if it was renamed to ${guess}, add "replaces: [${old.id}]" there` : '';
      reportFor(old.id)('breaking', `the server was removed${hint}`);
    }
  }
  const tools = byServer(after.tools);
  for (const { id, sources } of added) {
    const count = tools.get(id)?.length;
    reportFor(id)('additive', count ? `new server with ${countOf(count, 'tool')}` : 'new server');
    for (const source of sources) reportNewSource(source, reportFor(id));
  }
  return new Set(added.map(({ id }) => id));
}

function diffTools(base: Side, head: Side, newServers: Set<string>, reportFor: ReportFor): void {
  const byId = new Map(head.catalog.tools.map((tool) => [tool.id, tool]));
  const added = new Set(head.catalog.tools);
  const removed: CatalogTool[] = [];
  const serverNow = (tool: CatalogTool): string | null => findServer(head.catalog, tool.server ?? '')?.id ?? null;
  for (const old of base.catalog.tools) {
    const followsServer = old.id === `${old.server}.${old.listed_name}`;
    const now = byId.get(old.id) ?? (followsServer ? byId.get(`${serverNow(old)}.${old.listed_name}`) : undefined);
    if (now) {
      added.delete(now);
      compareTools(old, now, base, head, reportFor(now.server, now.id));
    } else if (old.server === null || serverNow(old) !== null) {
      // The tools of a removed server go with it, and those of a new one come with it.
      removed.push({ ...old, server: serverNow(old) });
    }
  }
  for (const { server, id } of added) if (!newServers.has(server ?? '')) reportFor(server, id)('additive', 'new tool');

  const candidates = byServer(added);
  const traitsOf = (tool: CatalogTool): string[] =>
    [tool.description, tool.input_schema].filter(Boolean).map(canonicalJson);
  for (const [server, tools] of byServer(removed)) {
    const renamedTo = renameFinder(candidates.get(server) ?? [], (tool) => tool.listed_name ?? tool.id, traitsOf);
    for (const tool of tools) {
      const guess = renamedTo(tool);
      reportFor(server, tool.id)(
        'breaking',
        `the tool was removed${guess ? `; it may have been renamed to ${guess}` : ''}`,
      );
    }
  }
}

function byServer(tools: Iterable<CatalogTool>): Map<string | null, CatalogTool[]> {
  return groupBy(tools, (tool) => tool.server);
}
