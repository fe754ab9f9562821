import { driftOf, editsOf, keepsText } from '../../model/lock.ts';
import type { LockedTool, Source, ToolsLock } from '../../model/types.generated.ts';
import type { ProbeSubject } from './subject.ts';

/** What each source that worked has listed, locked with its text. */
export type Listings = Map<Source['type'], LockedTool[]>;

export interface LockCheck {
  /** Signs that `probe --write` did not write the lock as it is. */
  drift: string[];
  warning?: string;
}

/** What can be said of a lock once all its server's sources were tried, even if none could be started. */
export function checkLock(subject: ProbeSubject, listings: Listings, settings: { text: boolean }): LockCheck {
  const { server, lock, baseLock } = subject;
  const write = `run: mcp-roster probe ${server.id} --write`;
  if (!lock) {
    if (![...listings.values()].some((tools) => tools.length > 0)) return { drift: [] };
    return { drift: [], warning: `it has no lock, so a change to its tools goes unnoticed; ${write}` };
  }

  const drift: string[] = [];
  if (!server.sources.some(({ type }) => type === lock.source)) {
    drift.push(`the lock says that it was made from a ${lock.source} source, which the entry does not have`);
  }
  const lacksText = settings.text && !keepsText(lock.tools);
  if (lacksText && baseLock && keepsText(baseLock.tools) && sharesDigest(lock, baseLock)) {
    drift.push('the titles and descriptions were taken out of the lock');
  }
  const confirming = listings.get(lock.source);
  if (confirming) {
    const isTextLeftOut = lacksText && keepsText(confirming);
    return { drift, warning: isTextLeftOut ? `its lock holds no descriptions; to add them, ${write}` : undefined };
  }

  // One digest is one definition, whichever source listed it and whenever.
  for (const tools of listings.values()) drift.push(...editsOf(lock.tools, tools));
  if (!baseLock) return { drift, warning: unconfirmed(subject, lock) };
  drift.push(...editsOf(lock.tools, baseLock.tools, keepsText(baseLock.tools)));
  if (baseLock.source !== lock.source) drift.push(...checkMove(baseLock, lock, listings));
  return { drift: [...new Set(drift)], warning: unconfirmed(subject, lock) };
}

function unconfirmed({ hasNewLock }: ProbeSubject, { source }: ToolsLock): string | undefined {
  return hasNewLock ? `its lock changed, and its ${source} source listed no tools here to confirm it` : undefined;
}

function sharesDigest(lock: ToolsLock, other: ToolsLock): boolean {
  const digests = new Set(other.tools.map(({ digest }) => digest));
  return lock.tools.some(({ digest }) => digests.has(digest));
}

/** Moving a lock to a source that cannot be tried here must not free the source that it spoke for. */
function checkMove(before: ToolsLock, lock: ToolsLock, listings: Listings): string[] {
  const listed = listings.get(before.source);
  if (!listed) return [];
  const moved = `the lock was moved from its ${before.source} source to its ${lock.source} source, which cannot confirm it here`;
  const changes = driftOf(before.tools, listed);
  if (changes.length > 0) return [`${moved}, and the ${before.source} source has changed`, ...changes];
  const hasSameTools = driftOf(lock.tools, listed).length === 0;
  return hasSameTools ? [`${moved}, and nothing else in it changed`] : [];
}
