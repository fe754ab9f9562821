import pep440 from '@renovatebot/pep440';
import semver from 'semver';
import { RosterError, UsageError } from '../../core/errors.ts';
import { mapValues, own } from '../../core/json.ts';
import { oneLine } from '../../core/printable.ts';
import { listOf } from '../../core/words.ts';
import { PLATFORMS } from '../../model/platform.ts';
import type { PackageSource } from '../../model/types.generated.ts';
import { findVersion, type History } from '../../runtime/indexes/history.ts';
import { chooseVersion, isOldEnough, waitOf } from '../../runtime/indexes/newest.ts';
import { specifierOf } from '../../runtime/indexes/pypi.ts';
import { noSuchVersion, type Release, startsWithoutBin } from '../../runtime/indexes/release.ts';
import { askChoice } from '../../terminal/prompts.ts';
import type { Inquiry, Learnt } from './learnt.ts';
import type { PackageTarget } from './target.ts';

export async function learnPackage(target: PackageTarget, inquiry: Inquiry): Promise<Learnt> {
  const { given, lookups, terminal } = inquiry;
  const unpinned: PackageSource = { type: target.kind, package: target.package, index: given.index };
  const version = versionToPin(target, await lookups.history(unpinned), inquiry);
  const source = { ...unpinned, version };
  const release = await lookups.describePackage(source);
  const { label, platforms = PLATFORMS, about } = release;
  if (platforms.length === 0) throw new RosterError(`${label} runs on no platform that an entry can name`);
  terminal.notice(`Found ${label}`);
  const answers = {
    [target.kind]: `${target.package}@${version}`,
    bin: await binOf(source, release, inquiry),
    architecture: platforms.length < PLATFORMS.length ? [...platforms] : undefined,
  };
  return { answers, about };
}

function versionToPin(target: PackageTarget, history: History, { minAgeDays, terminal }: Inquiry): string {
  const { package: name, version: wanted = 'latest' } = target;
  // Whoever names one version has chosen it.
  const named = wanted === 'latest' ? undefined : findVersion(history, own(history.named, wanted) ?? wanted);
  if (named) {
    if (named.withdrawn) terminal.warn(`${name} ${named.version} is ${oneLine(named.withdrawn)}`);
    if (named.date !== undefined && !isOldEnough(named, minAgeDays)) terminal.warn(waitOf(named, minAgeDays));
    return named.version;
  }

  const offered = wanted === 'latest' ? history : within(target.kind, wanted, history);
  const { chosen, tooYoung, notes } = chooseVersion(offered, minAgeDays);
  if (chosen) {
    for (const note of notes) terminal.notice(tooYoung ? `Passed over a newer version: ${note}.` : `Note: ${note}.`);
    return chosen.version;
  }
  if (tooYoung) {
    const hint = 'wait, or take it now with --min-age 0';
    throw new RosterError(`no version of ${name} is old enough: ${waitOf(tooYoung, minAgeDays)}`, hint);
  }
  const last = offered.versions.findLast(({ withdrawn }) => withdrawn);
  if (!last?.withdrawn) throw noSuchVersion(name, target.version);
  throw new RosterError(
    `${name} is ${oneLine(last.withdrawn)}`,
    `to add it all the same, name a version: ${target.kind}:${name}@${last.version}`,
  );
}

/** The part of a history that a range allows. */
function within(kind: PackageTarget['kind'], range: string, history: History): History {
  const fits = (version: string): boolean =>
    history.order.knows(version) &&
    (kind === 'npm' ? semver.satisfies(version, range, true) : pep440.satisfies(version, specifierOf(range)));
  const named = fits(history.named?.latest ?? '') ? history.named : undefined;
  return { ...history, named, versions: history.versions.filter(({ version }) => fits(version)) };
}

/** Undefined where the launcher finds the executable by itself. */
async function binOf(
  source: PackageSource,
  release: Release,
  { given, terminal }: Inquiry,
): Promise<string | undefined> {
  const { label, executables } = release;
  if (!executables) return given.bin;
  const names = Object.keys(executables);
  if (names.length === 0) throw new RosterError(`${label} has no executable, so it cannot be started as a server`);
  if (given.bin !== undefined) {
    if (names.includes(given.bin)) return given.bin;
    throw new UsageError(`${label} has no executable named ${given.bin}`, `it has ${listOf(names)}`);
  }
  const has = `${label} has the executables ${listOf(names)}`;
  const areAlike = new Set(Object.values(executables)).size === 1;
  if (startsWithoutBin(source, executables)) {
    if (!areAlike) terminal.notice(`${has}. The one named after the package is started, unless --bin names another.`);
    return undefined;
  }
  if (areAlike) return names[0];
  if (!terminal.canPrompt) throw new UsageError(has, 'say which one is the server, with --bin NAME');
  const choices = Object.fromEntries(names.map((name) => [oneLine(name), executables[name] ?? '']));
  return askChoice(terminal, 'Which executable is the server?', mapValues(choices, oneLine));
}
