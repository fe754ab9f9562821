import { compareText } from '../../core/json.ts';
import { type Diagnostic, toDiagnostics } from '../../documents/diagnostic.ts';
import { finding, isBlocking } from '../../documents/finding.ts';
import { ValidationError } from '../../documents/validation-error.ts';
import type { Registry } from '../../model/registry.ts';
import type { Domain } from '../../model/types.generated.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import { SERVERS_FOLDER, SETTINGS_FILE, TAXONOMY_FILE } from '../../workspace/layout.ts';
import { loadRegistry } from '../../workspace/load.ts';
import { findRoot } from '../../workspace/root.ts';
import { type Candidate, toCandidate } from './candidate.ts';
import { type ClassifyOptions, classify } from './classify.ts';
import { errorsAmong, type Planned } from './entry-check.ts';
import { gatherListings } from './gather.ts';
import { IdClaims } from './id-claims.ts';
import { assignIds } from './identify.ts';
import { planValidEntry } from './plan-entry.ts';
import { ImportLog, type Refusal, refusal } from './report.ts';
import { sweepStaging, writeEntries } from './write.ts';

export interface ImportOptions extends ClassifyOptions {
  root?: string;
  from?: string;
  dryRun?: boolean;
}

/** What `import --format json` prints. Each server of the input is in `imported`, `unchanged` or `refused`. */
export interface ImportResult {
  imported: string[];
  unchanged: string[];
  refused: Refusal[];
  /** Those of `imported` that had an entry already. */
  updated: string[];
  added_domains: string[];
  diagnostics: Diagnostic[];
}

/** Writes an entry for each server in these files and folders. The adapters translate; all else happens here. */
export async function importFiles(paths: readonly string[], options: ImportOptions): Promise<ImportResult> {
  const root = findRoot(options.root);
  const { registry, taxonomy } = openRegistry(root);
  const report = new ImportLog();
  const foreignServers = gatherListings(paths, options.from, report);
  const idClaims = new IdClaims(root, registry);
  const ids = assignIds(foreignServers, registry.servers, idClaims.takenIds, registry.settings?.value.namespace);
  const candidates = foreignServers.map((listing) => toCandidate(listing, ids.get(listing) as string));
  const isViable = ({ refusals }: Candidate): boolean => refusals.length === 0;

  const repeats = new Set<Candidate>();
  const contenders: Candidate[] = [];
  // Where two differ, the one that is on gets the id.
  for (const candidate of candidates.filter(isViable).sort((a, b) => Number(a.isOff ?? 0) - Number(b.isOff ?? 0))) {
    if (candidate.launches !== undefined) checkLauncher(candidate, idClaims.takenIds);
    else if (idClaims.claim(candidate) === 'repeat') repeats.add(candidate);
    else if (isViable(candidate)) contenders.push(candidate);
  }
  for (const candidate of contenders.filter(({ isOff }) => isOff)) archive(candidate);
  const domains = taxonomy.value.domains ?? [];
  await classify(
    contenders.filter(({ existing }) => !existing),
    domains,
    options,
  );

  const plans = new Map<Candidate, Planned>();
  for (const candidate of contenders.filter(isViable)) {
    // Editing an entry needs a second YAML library, which a first import is spared.
    const planned = candidate.existing
      ? (await import('./update.ts')).planUpdate(candidate, candidate.existing, registry)
      : planValidEntry(candidate, registry);
    if (planned) plans.set(candidate, planned);
  }
  refuseClashes(plans, registry);
  for (const repeat of repeats) repeat.refusals.push(...idClaims.firstWith(repeat.id).refusals);

  const written = [...plans.keys()];
  const added = newDomains(written, domains);
  if (!options.dryRun) {
    sweepStaging(root);
    writeEntries(root, [...plans.values()], taxonomy.at().document, added);
  }

  for (const candidate of candidates) {
    const { listing, refusals, notes, secrets } = candidate;
    if (!isViable(candidate)) report.refuse(listing.label, listing.place, refusals, secrets);
    else report.warn(plans.has(candidate) ? notes : notes.filter(({ rule }) => rule === formatRules.kept), secrets);
  }
  const idsOf = (list: readonly Candidate[]): string[] => list.map(({ id }) => id).sort(compareText);
  return {
    imported: idsOf(written),
    unchanged: idsOf(candidates.filter((candidate) => isViable(candidate) && !plans.has(candidate))),
    refused: report.refused,
    updated: idsOf(written.filter(({ existing }) => existing)),
    added_domains: added,
    diagnostics: toDiagnostics(report.findings),
  };
}

/** A launcher says nothing new of a server that the registry has, and nothing at all of any other. */
function checkLauncher({ launches = '', listing, refusals }: Candidate, ids: ReadonlySet<string>): void {
  if (ids.has(launches)) return;
  const message = `it starts "${launches}" of another list, through mcp-roster`;
  refusals.push(refusal(listing.place, message, 'copy the entry from that list'));
}

function archive({ entry, existing, listing, notes }: Candidate): void {
  entry.status = 'archived';
  if (existing) return;
  notes.push(finding(formatRules.inferred, listing.place, 'it was switched off, so its status is archived'));
}

/** Refuses each plan that would not pass among the others. That can leave another without its dependency, so it repeats. */
function refuseClashes(plans: Map<Candidate, Planned>, registry: Registry): void {
  for (;;) {
    const errors = errorsAmong([...plans.values()], registry);
    if (errors.size === 0) return;
    for (const candidate of [...plans.keys()]) {
      const own = errors.get(candidate.id);
      if (!own) continue;
      for (const found of own) candidate.refusals.push({ ...found, place: candidate.at(...found.place.path) });
      plans.delete(candidate);
    }
  }
}

/** The domains of new entries that the taxonomy lacks. */
function newDomains(written: readonly Candidate[], domains: readonly Domain[]): string[] {
  const known = new Set(domains.map(({ id }) => id));
  const added = new Set<string>();
  for (const { entry, existing } of written) {
    if (!existing && entry.domain && !known.has(entry.domain)) added.add(entry.domain);
  }
  return [...added].sort(compareText);
}

/** Mistakes in other entries do not stop an import, but it cannot do without the taxonomy and the settings. */
function openRegistry(root: string): { registry: Registry; taxonomy: NonNullable<Registry['taxonomy']> } {
  const { registry, findings } = loadRegistry(root);
  const { taxonomy } = registry;
  const isVital = (file: string): boolean =>
    file.endsWith(TAXONOMY_FILE) || ['registry', SETTINGS_FILE, SERVERS_FOLDER].includes(file);
  const errors = findings.filter((found) => isBlocking(found) && isVital(found.place.document.file));
  if (!taxonomy || errors.length > 0) throw new ValidationError('the registry', toDiagnostics(errors));
  return { registry, taxonomy };
}
