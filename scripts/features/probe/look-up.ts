import { posix } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import { asList } from '../../core/json.ts';
import { listOf } from '../../core/words.ts';
import type { Source } from '../../model/types.generated.ts';
import { isLate } from '../../runtime/failures.ts';
import {
  askIndex,
  type IndexAnswer,
  type IndexedSource,
  indexedSource,
  namesItsIndex,
} from '../../runtime/indexes/index.ts';
import { type Release, startsWithoutBin } from '../../runtime/indexes/release.ts';
import type { Environment } from '../../runtime/process/start.ts';
import { fetchBundle } from '../../runtime/setup/bundle.ts';
import type { SetupContext } from '../../runtime/setup/context.ts';
import { MARK_HINT } from './access.ts';
import { launcherEnvironment } from './environment.ts';
import type { Observation } from './examine.ts';
import { withHint, within } from './target.ts';

const LOOKUP_SECONDS = 600;

interface LookUpOptions {
  env: Environment;
  /** Seconds. */
  timeout?: number;
  signal: AbortSignal;
}

/** Adds what a source's index says to an attempt that did not start it. It throws only when the signal aborts. */
export async function lookUp(source: Source, seen: Observation, options: LookUpOptions): Promise<Observation> {
  const indexed = indexedSource(source);
  if (!indexed) return seen;
  const isPrivate = source.private === true;
  const wasNotTried = seen.verdict === 'missing-input' || seen.verdict === 'skipped';
  // These launchers fetch as they start, so their failure to fetch looks like any other crash.
  const fetchesAtStart = ['pypi', 'nuget', 'command'].includes(source.type);
  const hasFailed = (seen.verdict === 'crashed' || seen.verdict === 'timed-out') && seen.proof !== 'started';
  if (!wasNotTried && !(hasFailed && (seen.unfetched || fetchesAtStart))) return seen;

  const answer = await ask(indexed, options);
  const conclude = (verdict: Observation['verdict'], ...notes: string[]): Observation => ({
    verdict,
    notes: [...notes, ...seen.notes],
  });
  if (answer.outcome === 'found') {
    if (!wasNotTried) return seen;
    const { release } = answer;
    const fault =
      executableFault(indexed, release) ?? platformFault(source, release) ?? (await bundleFault(indexed, options));
    if (fault) return conclude('crashed', fault);
    return { ...seen, proof: 'indexed', notes: [...seen.notes, `its index has ${release.label}`] };
  }

  const { outcome, reason } = answer;
  const unchecked = { ...seen, notes: [...seen.notes, `its index was not checked: ${reason}`] };
  if (outcome === 'not-asked' || outcome === 'rate-limited') return wasNotTried ? unchecked : seen;
  if (isPrivate) return conclude('needs-auth', `it is private, and out of reach from here: ${reason}`);
  if (outcome === 'absent') return conclude('crashed', reason);
  if (outcome === 'refused') return conclude('crashed', reason, MARK_HINT);
  if (!wasNotTried) return seen;
  // An address that the entry picks is the entry's to answer for. An outage of the default index is not.
  return namesItsIndex(indexed) ? conclude('unreachable', reason, MARK_HINT) : unchecked;
}

/** The lookup sees what the launcher would, so that the two agree on what is within reach. */
function asLauncher<T>(options: LookUpOptions, work: (context: SetupContext) => Promise<T>): Promise<T> {
  const limits = { timeout: (options.timeout ?? LOOKUP_SECONDS) * 1000, signal: options.signal };
  return within(limits, (signal) => work({ env: launcherEnvironment(options.env), signal, report: () => {} }));
}

async function ask(source: IndexedSource, options: LookUpOptions): Promise<IndexAnswer> {
  try {
    return await asLauncher(options, (context) => askIndex(source, context));
  } catch (error) {
    if (!isLate(error)) throw error;
    return { outcome: 'unreachable', reason: 'its index did not answer in time' };
  }
}

function executableFault(source: IndexedSource, { label, executables }: Release): string | undefined {
  if (!executables || !('package' in source)) return undefined;
  // Another package that npx is told to install may bring the executable.
  if (source.runtime_args?.flat().some((word) => /^(-p|--package)(=|$)/.test(String(word)))) return undefined;
  const names = Object.keys(executables);
  if (names.length === 0) return `${label} has no executable`;
  if (source.bin === undefined ? startsWithoutBin(source, executables) : names.includes(source.bin)) return undefined;
  const wanted = source.bin ?? posix.basename(source.package);
  return `${label} has no executable named ${wanted}; set "bin" to ${listOf(names, 'or')}`;
}

function platformFault(source: Source, { label, platforms }: Release): string | undefined {
  if (!platforms || source.type === 'remote') return undefined;
  const lacking = asList(source.architecture).filter((platform) => !platforms.includes(platform));
  if (lacking.length === 0) return undefined;
  const offered =
    platforms.length > 0 ? `it runs on ${listOf(platforms)}` : 'it runs on no platform that an entry can name';
  return `${label} is not published for ${listOf(lacking, 'or')}; ${offered}`;
}

/** A bundle's address says nothing of what is there, so it is downloaded and held to its digest. */
async function bundleFault(source: IndexedSource, options: LookUpOptions): Promise<string | undefined> {
  if (source.type !== 'mcpb') return undefined;
  const bundle = { url: source.url, sha256: source.sha256.toLowerCase() };
  try {
    await asLauncher(options, (context) => fetchBundle(bundle, context));
    return undefined;
  } catch (error) {
    if (!(error instanceof RosterError) && !isLate(error)) throw error;
    return withHint(error);
  }
}
