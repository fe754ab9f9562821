import { createHash } from 'node:crypto';
import { PrivateFile } from '../../scripts/runtime/private-file.ts';

/** The ids that a user has enabled from one catalog. Gateways that run side by side each add and remove their own. */
export class Remembered {
  readonly #file: PrivateFile<string[]>;

  constructor(catalogLocation: string) {
    const name = createHash('sha256').update(catalogLocation).digest('hex').slice(0, 32);
    const isIds = (value: unknown): boolean => Array.isArray(value) && value.every((id) => typeof id === 'string');
    this.#file = new PrivateFile('enabled', `${name}.json`, isIds);
  }

  get ids(): string[] {
    return this.#file.read() ?? [];
  }

  add(id: string): Promise<void> {
    return this.#file.update((ids = []) => (ids.includes(id) ? ids : [...ids, id].sort()));
  }

  remove(gone: readonly string[]): Promise<void> {
    return this.#file.update((ids) => ids?.filter((id) => !gone.includes(id)));
  }
}
