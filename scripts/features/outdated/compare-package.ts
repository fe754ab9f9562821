import { hasExactVersion } from '../../model/launch/pinning.ts';
import type { PackageSource } from '../../model/types.generated.ts';
import { findVersion } from '../../runtime/indexes/history.ts';
import type { Lookups } from '../../runtime/indexes/lookups.ts';
import { chooseVersion } from '../../runtime/indexes/newest.ts';
import { type Standing, standingBy, worse } from './standing.ts';

export async function comparePackage(
  source: PackageSource,
  version: string,
  lookups: Lookups,
  minAgeDays: number,
): Promise<Standing> {
  const history = await lookups.history(source);
  if (!hasExactVersion(source)) {
    return { verdict: 'unpinned', newest: chooseVersion(history, minAgeDays).chosen?.version, notes: [] };
  }
  if (!history.order.knows(version))
    return { verdict: 'unknown', notes: [`${version} is not a ${source.type} version`] };
  const standing = standingBy(chooseVersion(history, minAgeDays, version));
  const pinned = findVersion(history, version);
  if (!pinned) return worse(standing, 'gone', `the index has ${source.package}, but not its version ${version}`);
  if (!pinned.withdrawn) return standing;
  return worse(standing, pinned.isUninstallable ? 'gone' : 'deprecated', `${version} is ${pinned.withdrawn}`);
}
