import { existsSync, readFileSync, rmSync } from 'node:fs';
import { codeOf, messageOf, RosterError } from '../core/errors.ts';
import { withFileLock } from '../core/file-lock.ts';
import { formatJson } from '../core/json.ts';
import { privateStateFolder, statePath } from '../core/user-folders.ts';
import { writeFailure, writeFile } from '../core/write.ts';

const HINT = 'set ROSTER_HOME to a folder of your own';

/** A JSON file in the user's state folder, which only they can read and which several processes share. */
export class PrivateFile<T> {
  readonly #folder: string;
  readonly #path: string;
  readonly #isValid: (value: unknown) => boolean;
  /** This process's own updates keep their order. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(folder: string, name: string, isValid: (value: unknown) => boolean) {
    this.#folder = folder;
    this.#path = statePath(folder, name);
    this.#isValid = isValid;
  }

  /** A damaged file counts as none, and the next update replaces it. */
  read(): T | undefined {
    if (!existsSync(this.#path)) return undefined;
    try {
      const value: unknown = JSON.parse(readFileSync(this.#path, 'utf8'));
      return this.#isValid(value) ? (value as T) : undefined;
    } catch (error) {
      if (error instanceof SyntaxError || codeOf(error) === 'ENOENT') return undefined;
      throw new RosterError(`cannot read ${this.#path}: ${messageOf(error)}`);
    }
  }

  /** Replaces the value, or with undefined removes the file, while no other process can. */
  update(change: (stored: T | undefined) => T | undefined | Promise<T | undefined>): Promise<void> {
    const replace = async (): Promise<void> => {
      const stored = this.read();
      const changed = await change(stored);
      if (changed === undefined) rmSync(this.#path, { force: true });
      else if (changed !== stored) writeFile(this.#path, formatJson(changed), { ownerOnly: true });
    };
    const updated = this.#queue.then(() => {
      this.#createFolder();
      return withFileLock(this.#path, replace, { hint: HINT });
    });
    this.#queue = updated.catch(() => {});
    return updated;
  }

  #createFolder(): void {
    try {
      privateStateFolder(this.#folder);
    } catch (error) {
      throw writeFailure(this.#path, error, HINT);
    }
  }
}
