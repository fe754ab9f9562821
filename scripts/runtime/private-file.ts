import { existsSync, readFileSync, rmSync } from 'node:fs';
import { lock } from 'proper-lockfile';
import { codeOf, messageOf, RosterError } from '../core/errors.ts';
import { formatJson } from '../core/json.ts';
import { privateStateFolder, statePath } from '../core/user-folders.ts';
import { writeFile } from '../core/write.ts';

// A holder renews its lock while it lives. Waiting outlasts both a killed holder and a slow token refresh.
const LOCK = { realpath: false, stale: 10_000, retries: { retries: 450, factor: 1, minTimeout: 100 } };

/** A JSON file in the user's state folder, which only they can read and which several processes share. */
export class PrivateFile<T> {
  readonly #folder: string;
  readonly #path: string;
  readonly #isSound: (value: unknown) => boolean;
  /** This process's own updates keep their order. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(folder: string, name: string, isSound: (value: unknown) => boolean) {
    this.#folder = folder;
    this.#path = statePath(folder, name);
    this.#isSound = isSound;
  }

  /** A damaged file counts as none, and the next update replaces it. */
  read(): T | undefined {
    if (!existsSync(this.#path)) return undefined;
    try {
      const value: unknown = JSON.parse(readFileSync(this.#path, 'utf8'));
      return this.#isSound(value) ? (value as T) : undefined;
    } catch (error) {
      if (error instanceof SyntaxError || codeOf(error) === 'ENOENT') return undefined;
      throw new RosterError(`cannot read ${this.#path}: ${messageOf(error)}`);
    }
  }

  /** Replaces the value, or with undefined removes the file, while no other process can. */
  update(change: (stored: T | undefined) => T | undefined | Promise<T | undefined>): Promise<void> {
    const updated = this.#queue.then(async () => {
      const release = await this.#lock();
      try {
        const stored = this.read();
        const changed = await change(stored);
        if (changed === undefined) rmSync(this.#path, { force: true });
        else if (changed !== stored) writeFile(this.#path, formatJson(changed), { ownerOnly: true });
      } finally {
        await release().catch(() => {});
      }
    });
    this.#queue = updated.catch(() => {});
    return updated;
  }

  async #lock(): Promise<() => Promise<void>> {
    try {
      privateStateFolder(this.#folder);
      // Losing the lock, as after a laptop's sleep, is no reason to drop tokens that were just rotated.
      return await lock(this.#path, { ...LOCK, onCompromised: () => {} });
    } catch (error) {
      throw new RosterError(
        `cannot write ${this.#path}: ${messageOf(error)}`,
        'set ROSTER_HOME to a folder of your own',
      );
    }
  }
}
