import { messageOf, RosterError } from '../../core/errors.ts';
import { coversOtherClients } from '../../model/lock.ts';
import { chooseSource, currentPlatform, fitsPlatform } from '../../model/platform.ts';
import { checkStatus } from '../../model/selection.ts';
import { ToolGate } from '../../model/tool-gate.ts';
import type { Source, ToolsLock } from '../../model/types.generated.ts';
import { maskSecrets } from '../../secrets/masking.ts';
import { definitionWarnings } from './definitions.ts';
import { probeInputs } from './inputs.ts';
import { type Judgement, type JudgeOptions, judge } from './judge.ts';
import { knock } from './knock.ts';
import { checkLock, type Listings } from './lock-check.ts';
import { lookUp } from './look-up.ts';
import { observe } from './observe.ts';
import type { ObserveOptions } from './request.ts';
import { isFailure, isInconclusive, type ProbeResult } from './result.ts';
import type { ProbeSubject } from './subject.ts';

const MAX_DETAIL_LINES = 80;
const MAX_LINE_LENGTH = 1000;
const NO_OUTAGE = '--allow-outage excuses only an address that the base has';

export interface ProbeOptions extends ObserveOptions, Omit<JudgeOptions, 'secrets'> {
  /** Consider only sources of this type. */
  source?: Source['type'];
  allowOutage?: boolean;
}

type Attempt = Judgement & Pick<ProbeResult, 'proof' | 'warning' | 'outage'> & { source: Source['type'] };

/** The verdict on one server, and the lock to write, if there is one. It throws only when the signal aborts. */
export async function probeServer(
  subject: ProbeSubject,
  options: ProbeOptions,
): Promise<{ result: ProbeResult; lock?: ToolsLock }> {
  const { server } = subject;
  const notes: string[] = [];
  const sources = candidates(subject, options.source);
  try {
    const deprecation = checkStatus(server);
    if (deprecation) notes.push(deprecation);
    // Says why there is no source to try.
    if (sources.length === 0) chooseSource(server, { type: options.source });
  } catch (error) {
    if (!(error instanceof RosterError)) throw error;
    return { result: { id: server.id, verdict: 'skipped', proof: 'none', detail: messageOf(error) } };
  }

  const asOtherClients = options.catalog.lock?.enforce || (subject.lock && coversOtherClients(subject.lock));
  const attempts: Attempt[] = [];
  const secrets: string[] = [];
  for (const source of sources) {
    if (attempts.some(isDecisive) && !subject.alsoTry.includes(source)) continue;
    const inputs = probeInputs(server, source, options);
    secrets.push(...inputs.secrets);
    const isNewAddress = source.type === 'remote' && subject.newRemotes?.includes(source);
    const seen = await observe(server, source, inputs, { ...options, asOtherClients });
    const observation = await (isNewAddress
      ? knock(server, source, inputs, seen, options)
      : lookUp(source, seen, options));
    const isDown = source.type === 'remote' && ['unreachable', 'timed-out'].includes(observation.verdict);
    if (isDown && options.allowOutage && isNewAddress) observation.notes.push(NO_OUTAGE);
    // Only the first source that works may make the lock.
    const write = options.write && !attempts.some(isDecisive);
    attempts.push({
      ...judge(subject, source, observation, { ...options, secrets, write }),
      source: source.type,
      proof: observation.proof ?? 'none',
      ...(isDown && options.allowOutage && !isNewAddress && { outage: true }),
    });
  }

  const chosen = mainAttempt(attempts);
  const main = withLockCheck(chosen, subject, attempts, options);
  const warnings = definitionWarnings(main.listed ?? [], new ToolGate(options.catalog, server));
  notes.push(...main.notes, ...warnings);
  for (const other of attempts.filter((attempt) => attempt !== chosen)) {
    notes.push(`its ${other.source} source: ${other.verdict}`, ...other.notes.map((note) => note.replace(/^/gm, '  ')));
  }
  const { verdict, proof, source, protocol, tools, outage } = main;
  const warning = warnings.length > 0 || main.warning;
  const result = {
    id: server.id,
    verdict,
    proof,
    source,
    protocol,
    tools,
    detail: detailOf(notes, secrets),
    warning,
    outage,
  };
  return { result, lock: verdict === 'ok' ? main.lock : undefined };
}

/** Adds what is wrong with the lock itself, unless the run fails anyway or is about to replace it. */
function withLockCheck(
  main: Attempt,
  subject: ProbeSubject,
  attempts: readonly Attempt[],
  options: ProbeOptions,
): Attempt {
  if (main.lock || isFailure(main)) return main;
  const listings: Listings = new Map();
  for (const { source, listed } of attempts) if (listed) listings.set(source, listed);
  const { drift, warning } = checkLock(subject, listings, options);
  if (drift.length > 0) {
    const advice = `undo the edit, or run: mcp-roster probe ${subject.server.id} --write --source TYPE`;
    return { ...main, verdict: 'drift', outage: undefined, notes: [...drift, advice, ...main.notes] };
  }
  return warning ? { ...main, warning: true, notes: [...main.notes, `warning: ${warning}`] } : main;
}

/** Led by the type that the lock was made from. Those for other platforms go last: they can only be looked up. */
function candidates({ server, lock }: ProbeSubject, type: Source['type'] | undefined): Source[] {
  const rank = (source: Source): number => {
    if (!fitsPlatform(source, currentPlatform())) return 2;
    return source.type === lock?.source ? 0 : 1;
  };
  return server.sources
    .filter((source) => type === undefined || source.type === type)
    .sort((a, b) => rank(a) - rank(b));
}

function isDecisive(attempt: Attempt): boolean {
  return attempt.verdict === 'ok' || isFailure(attempt);
}

/** A source that works never hides one that fails. */
function mainAttempt(attempts: readonly Attempt[]): Attempt {
  return (attempts.find(isFailure) ??
    attempts.find(({ verdict }) => verdict === 'ok') ??
    attempts.find(({ verdict }) => !isInconclusive(verdict)) ??
    attempts.find(({ proof }) => proof === 'indexed') ??
    attempts.find(({ verdict }) => verdict !== 'skipped') ??
    attempts[0]) as Attempt;
}

function detailOf(notes: readonly string[], secrets: readonly string[]): string | undefined {
  if (notes.length === 0) return undefined;
  const lines = maskSecrets(notes.join('\n'), secrets).split('\n');
  const shown = lines
    .slice(0, MAX_DETAIL_LINES)
    .map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line));
  if (lines.length > shown.length) shown.push(`and ${lines.length - shown.length} more lines`);
  return shown.join('\n');
}
