import { asList, valueAt } from '../../core/json.ts';
import type { PackageSource } from '../../model/types.generated.ts';
import { dateOf, findVersion, type History, historyOfTags, type Published, withdrawal } from './history.ts';
import { IndexFault, noSuchVersion, type Release } from './release.ts';
import { addressOf, below, get, listIn, notAnIndex, type Reply, referredTo } from './request.ts';
import { NUGET } from './version-order.ts';

const DEFAULT_INDEX = 'https://api.nuget.org/v3/index.json';
// The first has every version. The others leave out those that need SemVer 2.
const REGISTRATIONS = ['/3.6.0', '/Versioned', '/3.4.0', ''].map((version) => `RegistrationsBaseUrl${version}`);

export async function findNugetPackage(source: PackageSource, signal: AbortSignal): Promise<Release> {
  const { package: name, version = 'latest' } = source;
  const reply = await askResource(source, ['PackageBaseAddress/3.0.0'], signal);
  const versions = (await listIn(reply, 'versions')).map(String);
  const floats = version.includes('*') || version === 'latest';
  const chosen = floats ? floatingIn(versions, version) : findVersion(historyOfTags(versions, NUGET), version)?.version;
  if (!chosen) throw noSuchVersion(name, source.version);
  return { label: `${name} ${chosen}` };
}

export async function listNugetPackage(source: PackageSource, signal: AbortSignal): Promise<History> {
  const reply = await askResource(source, REGISTRATIONS, signal);
  const leaves: unknown[] = [];
  for (const page of await listIn(reply, 'items')) {
    // The pages of a package with many versions are only linked.
    const address = String(valueAt(page, ['@id']));
    const items = valueAt(page, ['items']) ?? (await linkedList(referredTo(address, reply.url), 'items', signal));
    leaves.push(...asList(items));
  }
  return { versions: leaves.map((leaf) => publishedIn(valueAt(leaf, ['catalogEntry']))), order: NUGET };
}

/** The package's document below the first of these resources that the service index has. */
async function askResource(source: PackageSource, types: readonly string[], signal: AbortSignal): Promise<Reply> {
  const url = addressOf(source.index ?? DEFAULT_INDEX);
  const service = await get(url, { signal });
  const resources = await listIn(service, 'resources');
  const [found] = types.flatMap((type) => resources.filter((resource) => valueAt(resource, ['@type']) === type));
  const base = valueAt(found, ['@id']);
  if (typeof base !== 'string') throw notAnIndex(service);
  return get(below(referredTo(base, service.url), `${source.package.toLowerCase()}/index.json`), { signal });
}

/** A page that is missing is a fault of the index, and does not mean that the package is. */
async function linkedList(url: URL, key: string, signal: AbortSignal): Promise<unknown[]> {
  return listIn(await get(url, { signal }), key).catch((error) => {
    throw error instanceof IndexFault && error.kind === 'absent' ? new IndexFault('unreachable', error.message) : error;
  });
}

function publishedIn(entry: unknown): Published {
  const field = (...path: string[]): unknown => valueAt(entry, path);
  const date = dateOf(field('published'));
  // The public index marks an unlisted version by the year 1900.
  const isUnlisted = field('listed') === false || (date !== undefined && date < 0);
  const deprecated = field('deprecation') ? withdrawal('deprecated', field('deprecation', 'message')) : undefined;
  // Build metadata is no part of a pin.
  const version = String(field('version')).replace(/\+.*/, '');
  return { version, date, withdrawn: deprecated ?? (isUnlisted ? 'unlisted' : undefined) };
}

function floatingIn(versions: readonly string[], pattern: string): string | undefined {
  const prefix = pattern === 'latest' ? '' : pattern.slice(0, pattern.indexOf('*')).toLowerCase();
  const matching = versions.filter((version) => NUGET.knows(version) && version.toLowerCase().startsWith(prefix));
  return matching.sort(NUGET.compare).at(-1);
}
