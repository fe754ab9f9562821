import { isMovingName } from '../../model/launch/pinning.ts';
import type { Refs } from '../../runtime/indexes/git.ts';
import { historyOfTags } from '../../runtime/indexes/history.ts';
import type { Lookups } from '../../runtime/indexes/lookups.ts';
import { chooseVersion, undatedNotes } from '../../runtime/indexes/newest.ts';
import { unlessAbsent } from '../../runtime/indexes/release.ts';
import { plainTags, tagsLike } from '../../runtime/indexes/version-order.ts';
import type { Revision } from '../../runtime/setup/git.ts';
import { type Standing, standingBy, worse } from './standing.ts';

export function isCommit(ref: string, { tags, branches }: Refs): boolean {
  return /^[0-9a-f]{7,64}$/i.test(ref) && !tags.has(ref) && !branches.has(ref);
}

export async function compareRevision(
  { repository, ref }: Revision,
  lookups: Lookups,
  minAgeDays: number,
): Promise<Standing> {
  const refs = await lookups.refs(repository);
  const tags = [...refs.tags.keys()];
  if (ref === undefined || ref === 'HEAD' || refs.branches.has(ref) || (isMovingName(ref) && refs.tags.has(ref))) {
    const { chosen } = chooseVersion(historyOfTags(tags, plainTags(tags)), minAgeDays);
    return { verdict: 'unpinned', newest: chosen?.version ?? refs.head, notes: [] };
  }

  const standing = isCommit(ref, refs)
    ? compareCommit(ref.toLowerCase(), refs, minAgeDays)
    : compareTag(ref, refs, minAgeDays);
  const isListed = refs.tags.has(ref) || [refs.head, ...refs.tags.values()].some((commit) => commit?.startsWith(ref));
  if (isListed || (await unlessAbsent(lookups.revision({ repository, ref })))) return standing;
  return worse(standing, 'gone', `${repository} has no branch, tag or commit ${ref}`);
}

function compareTag(tag: string, refs: Refs, minAgeDays: number): Standing {
  const order = tagsLike(tag, 'git');
  if (!order) return { verdict: 'unknown', notes: [`the tag ${tag} is not a version`] };
  return standingBy(chooseVersion(historyOfTags(refs.tags.keys(), order), minAgeDays, tag));
}

/** The commit of a release follows releases. Any other follows the default branch. */
function compareCommit(commit: string, refs: Refs, minAgeDays: number): Standing {
  const names = [...refs.tags].filter(([tag, at]) => at.startsWith(commit) && tagsLike(tag, 'git')).map(([tag]) => tag);
  // Of v1 and v1.4.0, the first is usually moved along.
  const [release] = names.sort((a, b) => b.length - a.length);
  if (release) {
    const { next: tag, ...standing } = compareTag(release, refs, minAgeDays);
    const next = tag && refs.tags.get(tag);
    if (!next || next.startsWith(commit)) return { verdict: 'current', notes: [] };
    return { ...standing, next, notes: [`from ${release} to ${tag}`, ...standing.notes] };
  }
  if (!refs.head) return { verdict: 'unknown', notes: ['the repository has no default branch to follow'] };
  if (refs.head.startsWith(commit)) return { verdict: 'current', notes: [] };
  return {
    verdict: 'outdated',
    next: refs.head,
    notes: ['the tip of the default branch', ...undatedNotes(minAgeDays)],
  };
}
