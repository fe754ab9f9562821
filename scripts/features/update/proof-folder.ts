import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { RosterError } from '../../core/errors.ts';
import { formatJson } from '../../core/json.ts';
import { someOf } from '../../core/words.ts';
import { writeFile } from '../../core/write.ts';
import { readDocument } from '../../documents/document.ts';
import { checkShape } from '../../documents/shape.ts';
import { readLock, textOfLock } from '../../model/lock.ts';
import { LOCK_NAME } from '../../workspace/layout.ts';
import type { ProbeSubject } from '../probe/index.ts';
import type { Move } from './move.ts';
import { mayLock, type Proof } from './prove.ts';

const PINS_NAME = 'pins.json';

const pinsFile = (id: string, moves: readonly Move[], proven: boolean): object => ({ id, moves, proven });

/** Hands a proof from a machine that may run anyone's code to one that may write to the registry. */
export function saveProof(folder: string, id: string, moves: readonly Move[], { isProven, lock }: Proof): void {
  if (lock) writeFile(join(folder, LOCK_NAME), textOfLock(lock));
  writeFile(join(folder, PINS_NAME), formatJson(pinsFile(id, moves, isProven)));
}

/**
 * Reads a proof as a stranger's, since the new version ran where it was made. Its pins must be the `moves` that were
 * looked up here, so all that it can decide is this server's lock, and whether it is called proven.
 */
export function readProof(folder: string, subject: ProbeSubject, moves: readonly Move[]): Proof {
  const refusal = (reason: string): RosterError => new RosterError(`the proof is refused: ${reason}`);
  const children = readdirSync(folder, { withFileTypes: true });
  const others = children.filter((child) => !child.isFile() || ![PINS_NAME, LOCK_NAME].includes(child.name));
  if (others.length > 0) {
    throw refusal(
      `it may hold only the files ${PINS_NAME} and ${LOCK_NAME}, but has ${someOf(others.map(({ name }) => name))}`,
    );
  }

  const stated = readDocument(join(folder, PINS_NAME), PINS_NAME).document.value;
  const isProven = [true, false].find((proven) =>
    isDeepStrictEqual(stated, pinsFile(subject.server.id, moves, proven)),
  );
  if (isProven === undefined) throw refusal(`its ${PINS_NAME} does not hold just the versions that are offered here`);
  const notes = isProven ? [] : ['it could not be tried where the proof was made'];
  if (!children.some(({ name }) => name === LOCK_NAME)) return { isProven, notes };

  const { document, findings } = readDocument(join(folder, LOCK_NAME), LOCK_NAME);
  const [fault] = findings.length > 0 ? findings : checkShape(document, 'tools-lock').findings;
  if (fault) throw refusal(`its lock is not valid: ${fault.message}`);
  const lock = readLock(document);
  const isFrom = ({ position }: Move): boolean =>
    subject.server.sources[position]?.type === lock.source && mayLock(subject, position);
  if (!moves.some(isFrom)) throw refusal('its lock is not that of a source which was moved');
  return { isProven, lock, notes };
}
