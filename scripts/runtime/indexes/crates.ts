import semver from 'semver';
import type { PackageSource } from '../../model/types.generated.ts';
import { dateOf, type History } from './history.ts';
import { IndexFault, noSuchVersion, type Release } from './release.ts';
import { below, get, notAnIndex, parseObject, textOf } from './request.ts';
import { SEMVER } from './version-order.ts';

const DEFAULT_INDEX = 'https://index.crates.io';

export async function listCrate(source: PackageSource, signal: AbortSignal): Promise<History> {
  const { package: name, index = DEFAULT_INDEX } = source;
  if (index.endsWith('.git')) throw new IndexFault('not-asked', 'its index is a git repository, not a sparse one');
  const reply = await get(below(index, pathOf(name.toLowerCase())), { signal });
  const lines = (await textOf(reply)).split('\n').filter((line) => line.trim() !== '');
  const versions = lines.map((line) => {
    const { vers, yanked, pubtime } = parseObject(line, reply);
    if (typeof vers !== 'string') throw notAnIndex(reply);
    // `cargo install` refuses a yanked version, even when it is pinned.
    return {
      version: vers,
      date: dateOf(pubtime),
      ...(yanked === true && { withdrawn: 'yanked', isUninstallable: true }),
    };
  });
  return { versions, order: SEMVER };
}

export async function findCrate(source: PackageSource, signal: AbortSignal): Promise<Release> {
  const { package: name, version = 'latest' } = source;
  const history = await listCrate(source, signal);
  const versions = history.versions.filter(({ isUninstallable }) => !isUninstallable).map((each) => each.version);
  // Cargo writes a comma where npm writes a space.
  const chosen = semver.maxSatisfying(versions, version === 'latest' ? '*' : version.replaceAll(',', ' '));
  if (!chosen) throw noSuchVersion(name, source.version);
  return { label: `${name} ${chosen}` };
}

function pathOf(name: string): string {
  if (name.length <= 2) return `${name.length}/${name}`;
  return name.length === 3 ? `3/${name[0]}/${name}` : `${name.slice(0, 2)}/${name.slice(2, 4)}/${name}`;
}
