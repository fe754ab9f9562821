import { RosterError } from '../../core/errors.ts';
import { withValues } from '../../core/json.ts';
import { currentPlatform, fitsPlatform } from '../../model/platform.ts';
import type { Source, ToolsLock } from '../../model/types.generated.ts';
import { declarationMismatches, isFailure, type ProbeOptions, type ProbeSubject, probeServer } from '../probe/index.ts';
import { type Move, replacementsFor } from './move.ts';

/** What starting the new versions showed. */
export interface Proof {
  /** Whether each of them started. */
  isProven: boolean;
  /** The new lock, if a source that may make it listed its tools. */
  lock?: ToolsLock;
  notes: string[];
}

/** Starts each moved source, and writes nothing. Throws when one does not work. */
export async function prove(subject: ProbeSubject, moves: readonly Move[], options: ProbeOptions): Promise<Proof> {
  const changes = replacementsFor(subject.server, moves).map(({ path, after }) => ({ path, value: after }));
  const server = withValues(subject.server, changes);
  const proof: Proof = { isProven: true, notes: [] };
  for (const { position, to } of moves) {
    const source = server.sources[position] as Source;
    // Tools are expected to change, so it is held neither to the old lock nor yet to what is declared.
    const alone = { ...subject, server: { ...server, sources: [source] }, lock: undefined, declared: [] };
    const { result, lock } = await probeServer(alone, { ...options, write: true });
    const said = `${result.verdict}${result.detail ? `: ${result.detail}` : ''}`;
    if (isFailure(result)) throw new RosterError(`${source.type} ${to} does not work: ${said}`);
    if (result.verdict !== 'ok') {
      proof.isProven = false;
      proof.notes.push(`${source.type} ${to} could not be tried here: ${said}`);
    }
    if (lock && !proof.lock && mayLock(subject, position)) proof.lock = lock;
  }

  const listed = proof.lock?.tools ?? [];
  const kept = subject.declared.filter(({ name }) => listed.some((tool) => tool.name === name));
  const mismatches = declarationMismatches(kept, listed);
  if (mismatches.length === 0) return proof;
  throw new RosterError(mismatches.join('\n'), 'move the pin by hand, along with the declared schemas');
}

/** A lock speaks for one source: the first of its type that runs here. Any may make the first lock. */
export function mayLock({ server, lock }: ProbeSubject, position: number): boolean {
  const ofType = server.sources.filter(({ type }) => type === lock?.source);
  return (
    ofType.length === 0 || server.sources[position] === ofType.find((source) => fitsPlatform(source, currentPlatform()))
  );
}
