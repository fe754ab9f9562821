import { own } from '../../core/json.ts';
import { parseImage } from '../../model/launch/image.ts';
import { findVersion } from '../../runtime/indexes/history.ts';
import type { Lookups } from '../../runtime/indexes/lookups.ts';
import { IndexFault, noSuchVersion } from '../../runtime/indexes/release.ts';
import type { Revision } from '../../runtime/setup/git.ts';
import { isCommit, type Pin, type Standing } from '../outdated/index.ts';

/** For `--to`: the standing of a pin against the version that the user named, whatever its age or order. */
export async function compareWith(wanted: string, pin: Pin, lookups: Lookups): Promise<Standing> {
  const { version, notes = [] } = await find(wanted, pin, lookups);
  return version === pin.current ? { verdict: 'current', notes } : { verdict: 'outdated', next: version, notes };
}

/** The version as the index spells it, and in the pin's own form. */
async function find(wanted: string, { source }: Pin, lookups: Lookups): Promise<{ version: string; notes?: string[] }> {
  if (source.type === 'mcpb') throw new IndexFault('not-asked', 'a bundle has none');
  if (source.type === 'git') return { version: await findRef(wanted, source, lookups) };
  if (source.type === 'image') {
    return {
      version: await (source.build ? findRef(wanted, source.build, lookups) : findTag(wanted, source.image, lookups)),
    };
  }
  const history = await lookups.history(source);
  const found = findVersion(history, own(history.named, wanted) ?? wanted);
  if (!found) throw noSuchVersion(source.package, wanted);
  return { version: found.version, notes: found.withdrawn ? [`${found.version} is ${found.withdrawn}`] : [] };
}

async function findRef(wanted: string, { repository, ref = '' }: Revision, lookups: Lookups): Promise<string> {
  const refs = await lookups.refs(repository);
  const tagged = refs.tags.get(wanted);
  if (tagged) return isCommit(ref, refs) ? tagged : wanted;
  // A branch is no pin, but its tip is.
  const tip = refs.branches.get(wanted);
  if (tip) return tip;
  if (!isCommit(wanted, refs)) throw new IndexFault('absent', `${repository} has no branch, tag or commit ${wanted}`);
  await lookups.revision({ repository, ref: wanted });
  return wanted;
}

async function findTag(wanted: string, image: string, lookups: Lookups): Promise<string> {
  const pinned = parseImage(image);
  const named = pinned && parseImage(withVersion(pinned.name, wanted));
  if (!named) throw new IndexFault('absent', `"${wanted}" is no tag or digest of ${image}`);
  const digest = await lookups.digest(named.name, named.digest ?? wanted);
  return pinned.digest && !named.digest ? `${wanted}@${digest}` : wanted;
}

/** An image's name with a tag, a digest or both. */
export function withVersion(name: string, version: string): string {
  return `${name}${/^sha\d+:/.test(version) ? '@' : ':'}${version}`;
}
