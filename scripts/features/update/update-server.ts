import { RosterError } from '../../core/errors.ts';
import { maskSecrets } from '../../secrets/masking.ts';
import { type Surveyed, shortVersion } from '../outdated/index.ts';
import type { Move } from './move.ts';
import type { Proof } from './prove.ts';
import type { UpdateResult } from './report.ts';

/** Proves and writes a server's moves, or does as much of that as the flags allow. */
export type CarryOut = (moves: Move[]) => Promise<Omit<Proof, 'lock'>>;

/** Moves all of a server's pins that have somewhere to go, or none. What goes wrong is its result, and is not thrown. */
export async function updateServer({ server, pins }: Surveyed, carryOut: CarryOut): Promise<UpdateResult> {
  const moves = pins.flatMap(({ position, current, next }) => (next ? { position, from: current, to: next } : []));
  const from = (moves[0] ? moves[0].from : pins[0]?.current) ?? null;
  const resultOf = (outcome: UpdateResult['outcome'], more: string[]): UpdateResult => {
    const detail = maskSecrets([...pins.flatMap((pin) => describe(pin, pins.length)), ...more].join('\n'));
    return { id: server.id, from, to: moves[0]?.to ?? from, outcome, detail: detail || undefined };
  };
  if (pins.length === 0) return resultOf('unchanged', ['it has no package, image or repository']);
  if (moves.length === 0) {
    return resultOf(
      pins.some(({ verdict, isUnanswered }) => verdict === 'gone' || isUnanswered) ? 'failed' : 'unchanged',
      [],
    );
  }
  try {
    const { isProven, notes } = await carryOut(moves);
    return resultOf(isProven ? 'updated' : 'unproven', notes);
  } catch (error) {
    if (!(error instanceof RosterError)) throw error;
    return resultOf('failed', error.hint ? [error.message, error.hint] : [error.message]);
  }
}

function describe({ source, current, next, verdict, notes }: Surveyed['pins'][number], count: number): string[] {
  const lines = [...notes];
  if (verdict === 'held') lines[0] = `held: ${lines[0]}`;
  if (verdict === 'unpinned') lines.push('it is not pinned, so there is nothing to move');
  if (count === 1) return lines;
  if (next) lines.unshift(`${shortVersion(current)} -> ${shortVersion(next)}`);
  return lines.map((line) => `${source.type}: ${line}`);
}
