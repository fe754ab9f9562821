import { RosterError } from '../../core/errors.ts';
import { formatImage, type ImageName } from '../../model/launch/image.ts';
import { PLATFORMS } from '../../model/platform.ts';
import { historyOfTags } from '../../runtime/indexes/history.ts';
import { chooseVersion } from '../../runtime/indexes/newest.ts';
import { plainTags } from '../../runtime/indexes/version-order.ts';
import type { Inquiry, Learnt } from './learnt.ts';

export async function learnImage(wanted: ImageName, inquiry: Inquiry): Promise<Learnt> {
  const { lookups, terminal } = inquiry;
  const { name } = wanted;
  const tag = wanted.tag ?? (wanted.digest ? undefined : await newestTag(name, inquiry));
  // Whoever owns a tag can move it after the review.
  const digest = wanted.digest ?? (await lookups.digest(name, tag ?? 'latest'));
  const image = formatImage({ name, tag, digest });
  const { platforms = PLATFORMS, about } = await lookups.describeImage(name, digest);
  if (platforms.length === 0) throw new RosterError(`${image} runs on no platform that an entry can name`);
  terminal.notice(`Found ${image}`);
  const onLinux = platforms.filter((platform) => platform.startsWith('linux-'));
  return { answers: { image, architecture: platforms.length < PLATFORMS.length ? onLinux : undefined }, about };
}

async function newestTag(name: string, { lookups, minAgeDays, terminal }: Inquiry): Promise<string> {
  const tags = await lookups.tags(name);
  const { chosen, notes } = chooseVersion(historyOfTags(tags, plainTags(tags)), minAgeDays);
  for (const note of notes) terminal.notice(`Note: ${note}.`);
  if (chosen) return chosen.version;
  if (tags.includes('latest')) return 'latest';
  throw new RosterError(`${name} has no tag that is a version, and none named latest`, `name one: image:${name}:TAG`);
}
