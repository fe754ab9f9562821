import { listOf } from '../../core/words.ts';
import { containerAccess } from '../../model/launch/container-access.ts';
import { parseImage } from '../../model/launch/image.ts';
import { platformsOf } from '../../model/platform.ts';
import type { Source } from '../../model/types.generated.ts';
import { differs, type ReportChange, without } from './change.ts';
import { about, compareFields } from './fields.ts';
import { show, showFields } from './quote.ts';

/** The host, package or command that a source trusts, without its version. */
export function originOf(source: Source): string {
  switch (source.type) {
    case 'remote':
      return `host ${hostOf(source.url)}`;
    case 'mcpb':
      return `bundle from ${hostOf(source.url)}`;
    case 'image':
      return `image ${parseImage(source.image)?.name ?? source.image}`;
    case 'git':
      return `repository ${source.repository}`;
    case 'command':
      return `command ${show(source.command)}`;
    default:
      return `${source.type} package ${source.package}`;
  }
}

// A URL may hold references, which the URL class refuses.
function hostOf(url: string): string {
  return /^[^/]*\/\/(?:[^/\\?#]*@)?([^/\\?#]+)/.exec(url)?.[1] ?? url;
}

function accessOf(source: Source | undefined): string[] {
  return (source ? containerAccess(source) : []).map(({ kind, text }) => `${kind}: ${text}`);
}

/** Each new source with the old one that it continues: the same, else of the same origin, else of the same type. */
export function pairSources(before: readonly Source[], after: readonly Source[]): Map<Source, Source> {
  const sameOrigin = (old: Source, now: Source): boolean => originOf(old) === originOf(now);
  const tests: (typeof sameOrigin)[] = [
    (old, now) => !differs(old, now),
    (old, now) => sameOrigin(old, now) && !differs(platformsOf([old]), platformsOf([now])),
    sameOrigin,
    (old, now) => old.type === now.type,
  ];
  const pairs = new Map<Source, Source>();
  let unpaired = before;
  for (const matches of tests) {
    for (const now of after.filter((source) => !pairs.has(source))) {
      const old = unpaired.find((source) => matches(source, now));
      if (old) pairs.set(now, old);
      unpaired = unpaired.filter((source) => source !== old);
    }
  }
  return pairs;
}

/** What a reviewer is asked to trust in a source that was not there before: all of it. */
export function reportNewSource(source: Source, report: ReportChange): void {
  const isCommand = source.type === 'command';
  const args = isCommand && source.args ? ` with ${show(source.args)}` : '';
  const told = ['type', 'package', 'repository', ...(isCommand ? ['command', 'args'] : [])];
  if (source.type === 'remote' && source.transport === 'streamable-http') told.push('transport');
  const rest = showFields(source, told);
  report('review', `new ${originOf(source)}${args}${rest && `: ${rest}`}`);
  for (const access of accessOf(source)) report('review', `new ${access}`);
}

function comparePrivate(before: unknown, after: unknown, report: ReportChange): void {
  if (after === true) report('review', 'is now private, so the probe passes even if it cannot be found');
  else if (before === true) report('review', 'is no longer private');
}

export function compareSources(before: readonly Source[], after: readonly Source[], report: ReportChange): void {
  const lost = without(platformsOf(before), platformsOf(after));
  const gained = without(platformsOf(after), platformsOf(before));
  if (lost.length > 0) report('breaking', `no longer runs on ${listOf(lost)}`);
  if (gained.length > 0) report('additive', `now runs on ${listOf(gained)}`);

  const pairs = pairSources(before, after);
  for (const old of without(before, pairs.values())) report('review', `no longer offers the ${originOf(old)}`);
  for (const now of after) {
    const old = pairs.get(now);
    if (!old) {
      reportNewSource(now, report);
      continue;
    }
    if (originOf(old) !== originOf(now)) report('review', `new ${originOf(now)}, in place of the ${originOf(old)}`);
    for (const access of without(accessOf(now), accessOf(old))) report('review', `new ${access}`);
    const moved = [
      ...without(platformsOf([old]), platformsOf([now])),
      ...without(platformsOf([now]), platformsOf([old])),
    ];
    const isReported = moved.length > 0 && without(moved, [...lost, ...gained]).length === 0;
    const architecture = isReported ? 'skip' : moved.length > 0 ? 'review' : 'cosmetic';
    compareFields<object>(old, now, { architecture, private: comparePrivate }, about(originOf(now), report));
  }

  const kept = after.flatMap((now) => pairs.get(now) ?? []);
  if (before.filter((old) => kept.includes(old)).some((old, index) => old !== kept[index])) {
    report('review', `its sources are now preferred in this order: ${after.map(originOf).join(', ')}`);
  }
}
