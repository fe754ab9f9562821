import { setTimeout as sleep } from 'node:timers/promises';

const FIRST_MS = 100;
const LONGEST_MS = 10_000;
/** What lasted this long had worked, so the next pause is a short one again. */
const SETTLED_MS = 10_000;

/** The pauses between tries to open something that keeps closing. */
export class Backoff {
  #nextMs = FIRST_MS;
  #lastTry = performance.now();

  /** `askedMs` is the server's own wish. Rejects when the signal aborts. */
  async wait(signal: AbortSignal, askedMs?: number): Promise<void> {
    if (performance.now() - this.#lastTry > SETTLED_MS) this.#nextMs = FIRST_MS;
    // A timer with a longer delay than 2^31 - 1 fires at once.
    const ms = askedMs === undefined ? this.#nextMs : Math.min(Math.max(askedMs, FIRST_MS), 2 ** 31 - 1);
    if (askedMs === undefined) this.#nextMs = Math.min(this.#nextMs * 2, LONGEST_MS);
    await sleep(ms, undefined, { signal });
    this.#lastTry = performance.now();
  }
}
