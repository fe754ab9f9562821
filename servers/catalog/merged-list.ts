import { setTimeout as delay } from 'node:timers/promises';
import { oneLine } from '../../scripts/core/printable.ts';
import { isLate } from '../../scripts/runtime/failures.ts';
import type { ListedItems } from '../../scripts/runtime/list-tools.ts';

/** How long a listing waits for one server. A slower one goes on trying, and a notice follows if it succeeds. */
export const PATIENCE_MS = 10_000;

const MAX_WARNINGS = 50;

interface Source<Item> {
  noun: 'tool' | 'prompt';
  fetch(): Promise<ListedItems<Item>>;
  rename(name: string): string;
  /** Called when there are other names than before. */
  onChange(): void;
}

interface Fetching {
  done: Promise<void>;
  /** Like `done`, for one who has others to serve. */
  doneOrLate: Promise<void>;
  isLate: boolean;
}

/** One server's tools or prompts as it last listed them, by their merged names. */
export class MergedList<Item extends { name: string }> {
  items = new Map<string, Item>();
  warnings: string[] = [];
  /** Why there are no items. */
  failure: unknown;
  readonly #source: Source<Item>;
  #fetching: Fetching | undefined;
  /** The server reported a change after the fetch under way had begun. */
  #outdated = false;
  #isCatchingUp = false;

  constructor(source: Source<Item>) {
    this.#source = source;
  }

  get isLate(): boolean {
    return this.#fetching?.isLate ?? false;
  }

  /** Whether the server has reported a change that the items may not show yet. */
  get isStale(): boolean {
    return this.#outdated || this.#isCatchingUp;
  }

  /** Asks the server, or joins the request that is under way. It never rejects: see `failure`. */
  refresh(): Fetching {
    if (this.#fetching) return this.#fetching;
    const hungBefore = isLate(this.failure);
    const done = this.#fetch();
    const late = delay(PATIENCE_MS, undefined, { ref: false }).then(() => {
      fetching.isLate = true;
    });
    const fetching = { done, doneOrLate: hungBefore ? Promise.resolve() : Promise.race([done, late]), isLate: false };
    this.#fetching = fetching;
    return fetching;
  }

  invalidate(): void {
    this.#outdated = true;
  }

  fail(failure: unknown): void {
    this.#set({ items: [], dropped: [] }, failure);
  }

  async #fetch(): Promise<void> {
    // Once more at most, or a server that reports a change with every list would be asked without end.
    for (let round = 0; round === 0 || (round === 1 && this.#outdated); round++) {
      this.#isCatchingUp = this.#outdated;
      this.#outdated = false;
      await this.#source.fetch().then(
        (listing) => this.#set(listing, undefined),
        (error) => this.fail(error),
      );
    }
    this.#isCatchingUp = false;
    this.#fetching = undefined;
  }

  #set({ items, dropped: malformed, incomplete }: ListedItems<Item>, failure: unknown): void {
    const { noun, rename, onChange } = this.#source;
    const before = this.items;
    const dropped = [...malformed];
    this.items = new Map();
    for (const item of items) {
      const name = rename(item.name);
      if (this.items.has(name)) dropped.push({ name, reason: 'its name differs from another only by a secret' });
      else this.items.set(name, item);
    }
    this.failure = failure;
    this.warnings = dropped
      .slice(0, MAX_WARNINGS)
      .map(({ name, reason }) => oneLine(`the ${noun} ${name} is left out (${reason})`));
    if (dropped.length > MAX_WARNINGS) this.warnings.push(`${dropped.length} ${noun}s are left out in all`);
    if (incomplete) this.warnings.push(`${noun}s may be missing: ${incomplete}`);
    if (before.size !== this.items.size || [...before.keys()].some((name) => !this.items.has(name))) onChange();
  }
}
