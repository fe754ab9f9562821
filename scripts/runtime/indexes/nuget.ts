import semver from 'semver';
import { valueAt } from '../../core/json.ts';
import type { PackageSource } from '../../model/types.generated.ts';
import { noSuchVersion, type Release } from './release.ts';
import { addressOf, below, get, listIn, notAnIndex, referredTo } from './request.ts';

const DEFAULT_INDEX = 'https://api.nuget.org/v3/index.json';

export async function findNugetPackage(source: PackageSource, signal: AbortSignal): Promise<Release> {
  const { package: name, version = 'latest', index = DEFAULT_INDEX } = source;
  const service = await get(addressOf(index), { signal });
  const resources = await listIn(service, 'resources');
  const packages = resources.find((resource) => valueAt(resource, ['@type']) === 'PackageBaseAddress/3.0.0');
  const base = valueAt(packages, ['@id']);
  if (typeof base !== 'string') throw notAnIndex(service);

  const reply = await get(below(referredTo(base, service.url), `${name.toLowerCase()}/index.json`), { signal });
  const versions = (await listIn(reply, 'versions')).map(String);
  const chosen =
    version.includes('*') || version === 'latest' ? floatingIn(versions, version) : exactIn(versions, version);
  if (!chosen) throw noSuchVersion(name, source.version);
  return { label: `${name} ${chosen}` };
}

function floatingIn(versions: readonly string[], pattern: string): string | undefined {
  const prefix = pattern === 'latest' ? '' : pattern.slice(0, pattern.indexOf('*')).toLowerCase();
  const order = (version: string): semver.SemVer | string => semver.coerce(version) ?? '0.0.0';
  const matching = versions.filter((version) => version.toLowerCase().startsWith(prefix));
  return matching.sort((a, b) => semver.compare(order(a), order(b))).at(-1);
}

function exactIn(versions: readonly string[], wanted: string): string | undefined {
  return versions.find((version) => normalised(version) === normalised(wanted));
}

/** To NuGet, 1.0, 1.0.0.0, 1.00.0 and 1.0.0+build are one version, and case does not count. */
function normalised(version: string): string {
  const [numbers = '', ...label] = version.replace(/\+.*/, '').toLowerCase().split('-');
  const [major, minor = 0, patch = 0, revision = 0] = numbers.split('.').map(Number);
  return [major, minor, patch, revision, ...label].join('-');
}
