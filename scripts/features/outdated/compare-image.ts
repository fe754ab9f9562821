import { parseImage } from '../../model/launch/image.ts';
import { isMovingName } from '../../model/launch/pinning.ts';
import { historyOfTags } from '../../runtime/indexes/history.ts';
import type { Lookups } from '../../runtime/indexes/lookups.ts';
import { chooseVersion, undatedNotes } from '../../runtime/indexes/newest.ts';
import { unlessAbsent } from '../../runtime/indexes/release.ts';
import { plainTags, tagsLike } from '../../runtime/indexes/version-order.ts';
import { type Standing, standingBy, worse } from './standing.ts';

export async function compareImage(image: string, lookups: Lookups, minAgeDays: number): Promise<Standing> {
  const parsed = parseImage(image);
  if (!parsed) return { verdict: 'unknown', notes: [`"${image}" is not an image's full name`] };
  // A digest with no tag follows the one that Docker would pull.
  const { name, tag = 'latest', digest } = parsed;
  const tagged = await unlessAbsent(lookups.digest(name, tag));
  const exists = digest ? tagged === digest || (await unlessAbsent(lookups.digest(name, digest))) : tagged;
  const order = tagsLike(tag, 'image');

  let standing: Standing;
  if (order) {
    standing = standingBy(chooseVersion(historyOfTags(await lookups.tags(name), order), minAgeDays, tag));
    if (standing.next && digest) standing.next += `@${await lookups.digest(name, standing.next)}`;
  } else if (digest) {
    standing = tagged
      ? { verdict: 'current', notes: [] }
      : { verdict: 'unknown', notes: [`${name} has no tag ${tag} to follow`] };
  } else if (isMovingName(tag)) {
    const tags = await lookups.tags(name);
    const { chosen } = chooseVersion(historyOfTags(tags, plainTags(tags)), minAgeDays);
    standing = { verdict: 'unpinned', newest: chosen?.version, notes: [] };
  } else standing = { verdict: 'unknown', notes: [`the tag ${tag} is not a version; add a digest to follow it`] };

  if (digest && tagged && tagged !== digest && !standing.next) {
    const notes = [`the tag ${tag} was moved to another image`, ...undatedNotes(minAgeDays)];
    standing = { verdict: 'outdated', next: parsed.tag ? `${tag}@${tagged}` : tagged, notes };
  }
  return exists ? standing : worse(standing, 'gone', `its registry does not have ${image}`);
}
