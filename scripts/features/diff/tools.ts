import { needsCredentials, statedCredential } from '../../model/auth.ts';
import { findServer } from '../../model/selection.ts';
import type { CatalogServer, CatalogTool } from '../../model/types.generated.ts';
import type { Side } from '../../workspace/snapshot.ts';
import { describeChange, differs, type ReportChange } from './change.ts';
import { about, compareFields, compareSafety, compareStatus, type FieldClasses } from './fields.ts';
import { compareSchemas } from './schema/compare.ts';

const TOOL_FIELDS: FieldClasses<CatalogTool> = {
  id: 'skip',
  digest: 'skip',
  input_schema: (before, after, report) => compareSchemas('input', before, after, report),
  output_schema: (before, after, report) => compareSchemas('output', before, after, report),
  annotations: (before, after, report) => compareFields(before ?? {}, after ?? {}, {}, about('annotations', report)),
  status: compareStatus,
  safety_level: compareSafety,
  name: 'cosmetic',
  domain: 'cosmetic',
  tags: 'cosmetic',
  notes: 'cosmetic',
};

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

export function compareTools(
  before: CatalogTool,
  after: CatalogTool,
  base: Side,
  head: Side,
  report: ReportChange,
): void {
  if (!differs(before, after)) return;
  const fields: FieldClasses<CatalogTool> = { ...TOOL_FIELDS };
  const oldServer = findServer(base.catalog, before.server ?? '');
  const server = findServer(head.catalog, after.server ?? '');
  if (oldServer && server && findServer(head.catalog, oldServer.id) === server) {
    // What changed along with the server has been reported there, once.
    for (const [field, inherited] of INHERITED) {
      const followsServer = !differs(before[field], inherited(oldServer)) && !differs(after[field], inherited(server));
      if (followsServer) Object.assign(fields, { [field]: 'skip' });
    }
  }
  compareFields(before, after, fields, report);
  if (before.digest !== after.digest) compareLocks(before, after, base, head, report);
}

/** Accounts for a changed digest, which also covers what the catalog does not show. */
function compareLocks(before: CatalogTool, after: CatalogTool, base: Side, head: Side, report: ReportChange): void {
  if (before.digest === null || after.digest === null) {
    if (after.digest === null) report('review', 'is no longer locked, so changes to it will go unnoticed');
    else report('cosmetic', 'is now locked');
    return;
  }
  const [old, now] = [base.overridden?.get(before.id), head.overridden?.get(after.id)];
  let isExplained = false;
  for (const [locked, shown] of LOCKED) {
    if (differs(before[shown], after[shown])) {
      // Without the old lock, a declared field that changed says nothing about what the server lists.
      if (!now) isExplained = true;
      else if (old) isExplained ||= differs(old[locked], now[locked]);
      else isExplained ||= !differs(now[locked], after[shown]);
    } else if (old && now && differs(old[locked], now[locked])) {
      isExplained = true;
      report('review', describeChange(`the ${locked} that the server lists`, old[locked], now[locked]));
    }
  }
  if (!isExplained)
    report('review', 'its digest changed: the server lists a new description, or other text that is not shown here');
  else if (head.omitsText)
    report('review', 'its description may have changed too: the lock keeps only a digest of the text');
}
