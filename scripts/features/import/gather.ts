import { compare, valid } from 'semver';
import { UsageError } from '../../core/errors.ts';
import { compareText, toPointer } from '../../core/json.ts';
import { type Finding, finding, isBlocking } from '../../documents/finding.ts';
import { pathAt } from '../../documents/locate.ts';
import type { ForeignServer, Release } from '../../formats/adapter.ts';
import type { Format } from '../../formats/format.ts';
import { readerOf } from '../../formats/readers.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import { type GivenFile, type OwnFormat, readGivenFiles } from '../../workspace/given-files.ts';
import { SERVERS_FOLDER, TOOLS_FILE } from '../../workspace/layout.ts';
import { type ImportLog, refusal } from './report.ts';

/** The servers in these files and folders, each in its latest version. Files that cannot be read are refused. */
export function gatherListings(paths: readonly string[], from: string | undefined, report: ImportLog): ForeignServer[] {
  const lists: ForeignServer[][] = [];
  for (const file of readGivenFiles(paths, from)) {
    if (!file.format && !file.findings.some(isBlocking)) report.warn(file.findings);
    else lists.push(listingsOf(file, report));
  }
  if (lists.length === 0) throw new UsageError(`no file in ${paths.join(', ')} is in a known format`);
  if (lists.every((list) => list.length === 0) && report.refused.length === 0)
    throw new UsageError(`there are no servers in ${paths.join(', ')}`);
  return latestOnly(lists.flat(), report);
}

function listingsOf({ document, findings, format, companion }: GivenFile, report: ImportLog): ForeignServer[] {
  const whole = { document, path: [] };
  const refuseFile = (causes: readonly Finding[]): ForeignServer[] => {
    report.refuse(undefined, whole, causes);
    return [];
  };
  if (format === undefined) return refuseFile(findings);
  const read = typeof format === 'string' ? undefined : readerOf(format);
  if (!read) {
    const message = 'a registry reads this kind of file as it is, so it is not imported';
    return refuseFile([refusal(whole, message, whereToCopy(format))]);
  }
  const { foreignServers, findings: outline } = read(document, companion?.document);
  if (!foreignServers) return refuseFile([...findings, ...outline].filter(isBlocking));

  // A repeated key hides one of its values, so the server that it is in cannot be trusted.
  const repeats = new Map(foreignServers.map(({ place }) => [toPointer(place.path), [] as Finding[]]));
  for (const found of findings.filter(isBlocking)) {
    const path = pathAt(document, found.place.span?.offset ?? 0);
    const owner = [...path.keys(), path.length]
      .map((depth) => repeats.get(toPointer(path.slice(0, depth))))
      .find(Boolean);
    if (!owner) return refuseFile([found]);
    owner.push(found);
  }
  report.warn([...findings.filter((found) => !isBlocking(found)), ...(companion?.findings ?? []), ...outline]);
  return foreignServers.map((listing) => {
    const refusals = repeats.get(toPointer(listing.place.path)) ?? [];
    return refusals.length === 0
      ? listing
      : { ...listing, translate: (id) => ({ ...listing.translate(id), refusals }) };
  });
}

function whereToCopy(format: Format | OwnFormat): string | undefined {
  if (format === 'server') return `copy it to ${SERVERS_FOLDER}/<id>/`;
  return typeof format !== 'string' && format.readTools ? `copy it to ${TOOLS_FILE}` : undefined;
}

/** Orders versions by semver, with those that are not semver before all that are. */
export function compareVersions(a: string, b: string): number {
  if (valid(a) && valid(b)) return compare(a, b);
  return Number(Boolean(valid(a))) - Number(Boolean(valid(b)));
}

function compareReleases(a: Release, b: Release): number {
  return (
    Number(a.isLatest) - Number(b.isLatest) ||
    compareVersions(a.version, b.version) ||
    compareText(a.date, b.date) ||
    a.version.localeCompare(b.version, 'en', { numeric: true })
  );
}

function latestOnly(foreignServers: readonly ForeignServer[], report: ImportLog): ForeignServer[] {
  const latest = new Map<string, Release>();
  for (const { release } of foreignServers) {
    const best = release && latest.get(release.name);
    if (release && (!best || compareReleases(release, best) > 0)) latest.set(release.name, release);
  }
  return foreignServers.filter(({ release, place }) => {
    if (!release || latest.get(release.name) === release) return true;
    report.warn([finding(formatRules.dropped, place, 'a version that is not the latest of its server is passed over')]);
    return false;
  });
}
