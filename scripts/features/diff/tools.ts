import type { JsonObject } from '../../core/json.ts';
import { needsCredentials, statedCredential } from '../../model/auth.ts';
import { effectOf } from '../../model/effect.ts';
import { findServer, isStartable } from '../../model/selection.ts';
import type { CatalogServer, CatalogTool, LockedTool } from '../../model/types.generated.ts';
import type { Side } from '../../workspace/snapshot.ts';
import { differs, type ReportChange, reportQuote } from './change.ts';
import { about, compareFields, compareSafety, compareStatus, type FieldClasses, unsure } from './fields.ts';
import { describeChange, describeEdit, show } from './quote.ts';
import { compareSchemas } from './schema/compare.ts';

const TOOL_FIELDS: FieldClasses<CatalogTool> = {
  id: 'skip',
  digest: 'skip',
  // The server's total is reported.
  tokens: 'skip',
  blocked: compareBlocking,
  annotations: (before, after, report) => compareFields(before ?? {}, after ?? {}, {}, about('annotations', report)),
  status: compareStatus,
  safety_level: compareSafety,
  name: 'cosmetic',
  domain: 'cosmetic',
  tags: 'cosmetic',
  notes: 'cosmetic',
};

function compareBlocking(_before: boolean | undefined, isBlocked: boolean | undefined, report: ReportChange): void {
  if (isBlocked) report('breaking', 'is now blocked');
  else {
    report('additive', 'can now be used');
    report('review', 'is no longer blocked');
  }
}

// A tool's field, and the field of its server that it follows.
const INHERITED: [keyof CatalogTool, (server: CatalogServer) => unknown][] = [
  ['server', (server) => server.id],
  ['domain', (server) => server.domain],
  ['status', (server) => server.status],
  ['safety_level', (server) => server.safety_level],
  ['tags', (server) => server.tags],
  ['notes', (server) => server.notes],
  ['mcp_server_path', (server) => server.path],
  ['auth_type', (server) => statedCredential(server) ?? null],
  ['auth_required', needsCredentials],
];

// A locked field, and the field of the catalog that shows it unless the entry declares its own.
const LOCKED = [
  ['title', 'name'],
  ['description', 'description'],
  ['inputSchema', 'input_schema'],
  ['outputSchema', 'output_schema'],
  ['annotations', 'annotations'],
] as const;

/** Quotes all that a model will read of a tool that was not there before. */
export function reportNewTool(tool: CatalogTool, head: Side, report: ReportChange): void {
  if (tool.safety_level === 'restricted') report('review', 'new restricted tool');
  const listed = head.overridden?.get(tool.id);
  for (const [locked, shown] of LOCKED) {
    const saysNothing = tool[shown] === null || (shown === 'name' && tool.name === tool.listed_name);
    if (!saysNothing) reportQuote(report, `${shown} is ${show(tool[shown])}`);
    if (listed?.[locked] !== undefined && differs(listed[locked], tool[shown])) {
      reportQuote(report, `the ${locked} that the server lists is ${show(listed[locked])}`);
    }
  }
}

export function compareTools(
  before: CatalogTool,
  after: CatalogTool,
  base: Side,
  head: Side,
  report: ReportChange,
): void {
  const [old, now] = [base.overridden?.get(before.id), head.overridden?.get(after.id)];
  if (!differs(before, after) && !(old && differs(old, now))) return;
  const reportSchema = base.damage?.tools.has(before.id) ? unsure(report) : report;
  const fields: FieldClasses<CatalogTool> = {
    ...TOOL_FIELDS,
    input_schema: (was, is) => compareSchemas('input', was, is, reportSchema),
    output_schema: (was, is) => compareSchemas('output', was, is, reportSchema),
  };
  const oldServer = findServer(base.catalog, before.server ?? '');
  const server = findServer(head.catalog, after.server ?? '');
  if (oldServer && server && findServer(head.catalog, oldServer.id) === server) {
    // What changed along with the server has been reported there, once.
    for (const [field, inherited] of INHERITED) {
      const followsServer = !differs(before[field], inherited(oldServer)) && !differs(after[field], inherited(server));
      if (followsServer) Object.assign(fields, { [field]: 'skip' });
    }
  }
  // What a status blocks or frees is reported with that status.
  if (isStartable(before) !== isStartable(after)) fields.blocked = 'skip';
  // An effect that follows from the hints changes with them, and they are reported.
  if ([before, after].every(({ effect, annotations }) => effect === effectOf(annotations))) fields.effect = 'skip';
  compareFields(before, after, fields, report);
  const isListedAnew = now !== undefined && compareListed(before, after, old, now, report);

  if (before.digest === after.digest) return;
  if (after.digest === null) report('review', 'is no longer locked, so changes to it will go unnoticed');
  else if (before.digest === null) report('cosmetic', 'is now locked');
  else if (!isListedAnew && !explainsDigest(before, after, old, now))
    report('review', 'its digest changed: the server lists a new description, or other text that is not shown here');
  else if (head.omitsText)
    report('review', 'its description may have changed too: the lock keeps only a digest of the text');
}

/**
 * Reports what the server lists behind an entry's own declaration, since that is what a model is given. `old` is
 * absent when the tool had no lock or no declaration, and for a published catalog. Returns whether anything changed.
 */
function compareListed(
  before: CatalogTool,
  after: CatalogTool,
  old: LockedTool | undefined,
  now: LockedTool,
  report: ReportChange,
): boolean {
  if (!old && before.digest === after.digest) return false;
  let hasChanged = false;
  for (const [locked, shown] of LOCKED) {
    const [was, is] = [old?.[locked], now[locked]];
    const isShown = differs(before[shown], after[shown]) && !differs(is, after[shown]);
    if (!differs(was, is) || isShown) continue;
    if (!old) {
      if (differs(is, after[shown])) report('review', `the ${locked} that the server lists is ${show(is)}`);
      continue;
    }
    hasChanged = true;
    if (locked === 'inputSchema' || locked === 'outputSchema') {
      const [role, subject] = [locked === 'inputSchema' ? 'input' : 'output', 'as the server lists it'] as const;
      const asReview = about(subject, (_, message, edit) => report('review', message, edit));
      compareSchemas(role, (was ?? null) as JsonObject | null, (is ?? null) as JsonObject | null, asReview);
    } else {
      const listed = `the ${locked} that the server lists`;
      report('review', describeChange(locked, was, is, listed), describeEdit(locked, was, is, listed));
    }
  }
  return hasChanged;
}

/** Whether a change that the catalog shows is one in the lock. The digest also covers what neither shows. */
function explainsDigest(before: CatalogTool, after: CatalogTool, old?: LockedTool, now?: LockedTool): boolean {
  return LOCKED.some(([locked, shown]) => {
    if (!differs(before[shown], after[shown])) return false;
    // Without the old lock, a declared field that changed says nothing about what the server lists.
    return !now || (old ? differs(old[locked], now[locked]) : !differs(now[locked], after[shown]));
  });
}
