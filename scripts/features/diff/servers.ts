import type { CatalogServer } from '../../model/types.generated.ts';
import { differs, type ReportChange, without } from './change.ts';
import { compareFields, compareSafety, compareStatus, type FieldClasses } from './fields.ts';
import { compareInputs } from './inputs.ts';
import { compareSources } from './sources.ts';

const SERVER_FIELDS: FieldClasses<CatalogServer> = {
  id: 'skip',
  replaces: 'skip',
  inputs: 'skip',
  sources: compareSources,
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
};

/** Compares a server with the one that its id now leads to. */
export function compareServers(before: CatalogServer, after: CatalogServer, report: ReportChange): void {
  if (!differs(before, after)) return;
  const isRenamed = before.id !== after.id;
  for (const id of without(after.replaces ?? [], before.replaces ?? [])) {
    report('additive', `replaces ${id}, an id that keeps working`);
  }
  compareFields(before, after, isRenamed ? { ...SERVER_FIELDS, defined_in: 'skip' } : SERVER_FIELDS, report);
  compareInputs(before, after, report);
}
