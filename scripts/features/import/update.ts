import { isDeepStrictEqual } from 'node:util';
import { valid } from 'semver';
import { editEntry } from '../../documents/edit/entry.ts';
import { finding } from '../../documents/finding.ts';
import type { Registry, ServerRecord } from '../../model/registry.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import type { Candidate } from './candidate.ts';
import { errorsIn, type Planned } from './entry-check.ts';
import { compareVersions } from './gather.ts';
import { merge } from './merge.ts';
import { planValidEntry } from './plan-entry.ts';
import { refusal } from './report.ts';

/** The existing entry brought up to date. Undefined when nothing changes, or when the candidate is refused. */
export function planUpdate(candidate: Candidate, existing: ServerRecord, registry: Registry): Planned | undefined {
  const { id, listing, notes, refusals } = candidate;
  const { domain, status, safety_level, version: current = '' } = existing.value;
  const { version = '', isLatest } = listing.release ?? {};
  if (!isLatest && valid(version) && valid(current) && compareVersions(version, current) < 0) {
    notes.push(
      finding(
        formatRules.kept,
        candidate.at('version'),
        `the entry stays at ${current}, which is newer than ${version}`,
      ),
    );
    return undefined;
  }
  // The file's status is compared with the curator's only where it is a warning.
  const stated = candidate.entry.status;
  const shown = stated === undefined || stated === 'active' ? status : stated;
  candidate.entry = { ...candidate.entry, domain, status: shown, safety_level };
  let merged = merge(existing.value, candidate);
  // Most servers of a repeated import are unchanged, and need no check.
  if (!isDeepStrictEqual(merged.entry, existing.value)) {
    if (!planValidEntry(candidate, registry)) return undefined;
    merged = merge(existing.value, candidate);
  }
  notes.push(...merged.notes);
  if (isDeepStrictEqual(merged.entry, existing.value)) return undefined;
  // A published version never changes, so the difference is the curator's.
  if (version === current && listing.release) {
    const message = `the entry is at ${current} already, so its sources stay as they are`;
    notes.push(finding(formatRules.kept, candidate.at('version'), message));
    return undefined;
  }
  if (status === 'stub' && merged.entry.sources) {
    notes.push(finding(formatRules.kept, listing.place, 'it has a source now, but its status stays stub'));
  }
  const { file } = existing.at().document;
  const document = editEntry(existing.at().document, merged.entry);
  if (!document) {
    refusals.push(
      refusal(
        listing.place,
        `${file} cannot be updated without disturbing the rest of it`,
        'write out its anchors, or update it by hand',
      ),
    );
    return undefined;
  }
  const planned = { id, document, schemas: new Map() };
  for (const { message } of errorsIn(planned, registry, existing.lock)) {
    refusals.push(refusal(listing.place, `${file} would not pass once updated: ${message}`));
  }
  return refusals.length > 0 ? undefined : planned;
}
