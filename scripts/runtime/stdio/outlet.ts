import type { Writable } from 'node:stream';
import { BACKLOG_BYTES } from '../../core/limits.ts';
import { shared } from '../../core/shared.ts';

/** A stream to a client that may be slow to read, or may not read at all. */
export class Outlet {
  readonly #stream: Writable;

  constructor(stream: Writable) {
    this.#stream = stream;
  }

  /** While it is, whatever feeds it should wait for `room`. */
  get isFull(): boolean {
    return this.#stream.writableLength > BACKLOG_BYTES && !this.#stream.destroyed;
  }

  writeLine(line: string): void {
    if (this.#stream.writable) this.#stream.write(`${line}\n`);
  }

  readonly room = async (): Promise<void> => {
    while (this.isFull) await this.#drained();
  };

  // One pair of listeners, however many wait.
  readonly #drained = shared(
    () =>
      new Promise<void>((resolve) => {
        const done = (): void => {
          this.#stream.off('drain', done).off('close', done);
          resolve();
        };
        this.#stream.on('drain', done).on('close', done);
      }),
  );
}

/** Guards a log that nobody may be reading: it drops lines rather than stop the server, and later says how many. */
export function droppingWhenFull(stream: Writable, write: (line: string) => void): (line: string) => void {
  const outlet = new Outlet(stream);
  let dropped = 0;
  return (line) => {
    if (dropped === 0 && !outlet.isFull) return write(line);
    dropped++;
    if (dropped > 1) return;
    void outlet.room().then(() => {
      write(`Lines left out here, because stderr was not being read: ${dropped}`);
      dropped = 0;
    });
  };
}
