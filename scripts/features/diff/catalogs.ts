import { groupBy } from '../../core/groups.ts';
import { canonicalJson, compareText } from '../../core/json.ts';
import { someOf } from '../../core/words.ts';
import { findServer } from '../../model/selection.ts';
import type { Catalog, CatalogServer, CatalogTool } from '../../model/types.generated.ts';
import { maskDeep } from '../../secrets/masking.ts';
import type { ChangedFiles } from '../../workspace/changed-files.ts';
import type { Side } from '../../workspace/snapshot.ts';
import { CHANGE_CLASSES, type Change, type Diff, type ReportFor } from './change.ts';
import { diffFiles } from './files.ts';
import { renameFinder } from './renames.ts';
import { compareServers, reportNewServer } from './servers.ts';
import { diffSettings } from './settings.ts';
import { originOf } from './sources.ts';
import { compareTools, reportNewTool } from './tools.ts';

/** Everything that differs between two sides, most serious first, and the release that it calls for. */
export function diffCatalogs(base: Side, head: Side, changedFiles?: ChangedFiles): Diff {
  const found = new Map<string, Change>();
  const reportFor: ReportFor = (server, tool) => (kind, message, edit, isQuote) => {
    const change = { class: kind, ...(server && { server }), ...(tool && { tool }), message, ...(edit && { edit }) };
    found.set(JSON.stringify(change), isQuote ? { ...change, isQuote } : change);
  };
  for (const file of base.damage?.files ?? []) {
    reportFor()(
      'review',
      `${file} had errors at the base, so more may have changed or gone from it than is shown here`,
    );
  }
  diffSettings(base, head, reportFor());
  if (changedFiles) diffFiles(changedFiles, head.catalog, reportFor);
  const added = diffServers(base, head.catalog, reportFor);
  diffTools(base, head, added, reportFor);

  const changes = masked([...found.values()], [...base.secrets, ...head.secrets]).sort(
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

function masked(changes: Change[], secrets: readonly string[]): Change[] {
  const texts = changes.map(({ message, edit }) => [message, edit]);
  const hidden = maskDeep(texts, secrets, { tokens: true });
  return changes.map((change, index) => {
    const [message = '', edit] = hidden[index] ?? [];
    return { ...change, message, ...(edit && { edit }) };
  });
}

/** Returns the ids of the servers that are new. */
function diffServers({ catalog: before, damage }: Side, after: Catalog, reportFor: ReportFor): Set<string> {
  const continued = new Set(before.servers.map(({ id }) => findServer(after, id)));
  const added = after.servers.filter((server) => !continued.has(server));
  const traitsOf = (server: CatalogServer): string[] => [...server.sources.map(originOf), server.name];
  const renamedTo = renameFinder(added, ({ id }) => id, traitsOf);

  for (const old of before.servers) {
    const now = findServer(after, old.id);
    if (now) {
      compareServers(old, now, damage?.servers.has(old.id) ?? false, reportFor(now.id));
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
  for (const server of added) reportNewServer(server, tools.get(server.id)?.length ?? 0, reportFor(server.id));
  return new Set(added.map(({ id }) => id));
}

function diffTools(base: Side, head: Side, newServers: Set<string>, reportFor: ReportFor): void {
  const byId = new Map(head.catalog.tools.map((tool) => [tool.id, tool]));
  const added = new Set(head.catalog.tools);
  const removed: CatalogTool[] = [];
  const moved: { server: string | null; ids: string }[] = [];
  const serverNow = (tool: CatalogTool): string | null => findServer(head.catalog, tool.server ?? '')?.id ?? null;
  for (const old of base.catalog.tools) {
    const followsServer = old.id === `${old.server}.${old.listed_name}`;
    const now = byId.get(old.id) ?? (followsServer ? byId.get(`${serverNow(old)}.${old.listed_name}`) : undefined);
    if (now) {
      added.delete(now);
      if (now.id !== old.id) moved.push({ server: now.server, ids: `${old.id} is now ${now.id}` });
      compareTools(old, now, base, head, reportFor(now.server, now.id));
    } else if (old.server === null || serverNow(old) !== null) {
      // The tools of a removed server go with it, and those of a new one come with it.
      removed.push({ ...old, server: serverNow(old) });
    }
  }
  for (const [server, tools] of groupBy(moved, (tool) => tool.server)) {
    const ids = someOf(tools.map((tool) => tool.ids));
    reportFor(server)('breaking', `its tools' former ids and type names are gone from the catalog: ${ids}`);
  }
  for (const tool of added) {
    const report = reportFor(tool.server, tool.id);
    if (!newServers.has(tool.server ?? '')) report('additive', 'new tool');
    reportNewTool(tool, head, report);
  }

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
