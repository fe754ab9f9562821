import { rounded } from '../../core/exact-json.ts';
import { driftOf, isSameLock, lockListings, secrecyProblem } from '../../model/lock.ts';
import type { LockedTool, Source, ToolsLock } from '../../model/types.generated.ts';
import { maskSecrets } from '../../secrets/masking.ts';
import { declarationMismatches } from './declared.ts';
import type { Observation } from './examine.ts';
import type { ProbeResult } from './result.ts';
import type { ProbeSubject } from './subject.ts';

export interface JudgeOptions {
  /** Accept what the server lists as the new lock. */
  write?: boolean;
  /** The user asked for this type of source, so with `write` it may replace a lock made from another. */
  source?: Source['type'];
  /** The setting `lock.text`. */
  text: boolean;
  secrets: readonly string[];
}

export interface Judgement extends Pick<ProbeResult, 'verdict' | 'protocol' | 'tools'> {
  notes: string[];
  /** What it listed, locked with its text. Absent unless it worked. */
  listed?: LockedTool[];
  /** To be written. */
  lock?: ToolsLock;
}

/** Holds what a source listed against the lock and the declared tools. */
export function judge(subject: ProbeSubject, source: Source, seen: Observation, options: JudgeOptions): Judgement {
  const { server, lock } = subject;
  const { verdict, protocol, notes, otherTools = [] } = seen;
  if (!seen.tools || protocol === undefined) return { verdict, protocol, notes };
  const live = lockListings(rounded(seen.tools), rounded(otherTools), { ...options, text: true });
  const tools = live.map(({ name }) => maskSecrets(name, options.secrets));
  if (verdict !== 'ok') return { verdict, protocol, notes, tools };
  const found = { verdict, protocol, notes, tools, listed: live };

  const drift = lock ? driftOf(lock.tools, live) : [];
  const mismatches = declarationMismatches(subject.declared, live);
  // A vendor's hosted server and its package often differ, and a lock speaks for one of them.
  const isLockOfOtherSource =
    lock && lock.source !== source.type && server.sources.some(({ type }) => type === lock.source);
  if (isLockOfOtherSource && !(options.write && options.source)) {
    // Unless the lock has what the entry declares, no source has shown that declaration to be right.
    const unmet = declarationMismatches(subject.declared, rounded(lock.tools));
    if (unmet.length > 0) return { ...found, verdict: 'drift', notes: [...unmet, ...notes] };
    const same = drift.length === 0 ? 'this source lists the same tools' : 'this source is not held to it';
    const kept = options.write ? `; to replace it, add --source ${source.type}` : '';
    return {
      ...found,
      notes: [`the lock was made from its ${lock.source} source, and ${same}${kept}`, ...drift, ...notes],
    };
  }
  if (mismatches.length > 0) return { ...found, verdict: 'drift', notes: [...mismatches, ...drift, ...notes] };
  if (!options.write) {
    if (drift.length === 0) return found;
    const advice = `if that is as it should be, run: mcp-roster probe ${server.id} --write`;
    return { ...found, verdict: 'drift', notes: [...drift, advice, ...notes] };
  }
  const locked = lockListings(seen.tools, otherTools, options);
  const fresh: ToolsLock = { schema_version: 1, source: source.type, protocol, tools: locked };
  if (lock && isSameLock(lock, fresh)) return found;
  const problem = secrecyProblem(fresh.tools, options.secrets);
  if (problem) return { ...found, verdict: 'drift', notes: [`no lock was written: ${problem}`, ...notes] };
  return { ...found, lock: fresh, notes: [...drift, ...notes] };
}
