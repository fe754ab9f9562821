import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { codeOf, RosterError } from './errors.ts';
import { writeFailure } from './write.ts';

const RETRY_MS = 100;
/** Longer than a killed holder's lock lasts, and than a slow token refresh. */
const DEFAULT_WAIT_MS = 60_000;

const LOCK_OPTIONS = {
  // The library's own lookup fails for a file that does not exist yet.
  realpath: false,
  // A holder renews its lock while it lives, so the lock of a killed one expires.
  update: 5000,
  stale: 20_000,
  // A lock is lost when a laptop sleeps. Crashing then would drop finished work, such as tokens that were just rotated.
  onCompromised: () => {},
};

// Node ignores this signal, so that a write past the size limit fails with an error. The library would exit on it.
process.on('SIGXFSZ', () => {});

interface FileLockOptions {
  /** Ends the wait. Without it, the wait fails after a minute. */
  signal?: AbortSignal;
  /** Called once, when another process turns out to hold the lock. */
  onWait?(): void;
  /** What to do when no lock can be made there. */
  hint?: string;
}

/** Works on a file or folder, which need not exist, while no other process does. A link shares its target's lock. */
export async function withFileLock<T>(
  path: string,
  work: () => T | Promise<T>,
  options: FileLockOptions = {},
): Promise<T> {
  const release = await acquire(path, options);
  try {
    return await work();
  } finally {
    // This fails only for a lock that was lost.
    await release().catch(() => {});
  }
}

async function acquire(path: string, { signal, onWait, hint }: FileLockOptions): Promise<() => Promise<void>> {
  const deadline = performance.now() + DEFAULT_WAIT_MS;
  for (let attempt = 0; ; attempt++) {
    signal?.throwIfAborted();
    try {
      mkdirSync(dirname(path), { recursive: true });
      return await lock(existsSync(path) ? realpathSync(path) : path, LOCK_OPTIONS);
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED') throw writeFailure(path, error, hint);
    }
    if (!signal && performance.now() > deadline) {
      throw new RosterError(`cannot write ${path}: another process is changing it`, 'try again when that has ended');
    }
    if (attempt === 0) onWait?.();
    await sleep(RETRY_MS);
  }
}
