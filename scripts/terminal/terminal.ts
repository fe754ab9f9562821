import type { Readable, Writable } from 'node:stream';
import { paintFor } from '../core/paint.ts';
import { printable } from '../core/printable.ts';
import { maskSecrets } from '../secrets/masking.ts';

type Output = Writable & { isTTY?: boolean; columns?: number };

/** The streams that a command talks through. `process` is one. */
export interface Io {
  stdin: Readable & { isTTY?: boolean };
  stdout: Output;
  stderr: Output;
  /** Ends the process, if the command has one to itself. */
  exit?(): void;
  /** Stops `serve` for a caller that cannot send it a signal. */
  stop?: AbortSignal;
}

/** What one run of a command says to its user, and how it ends. */
export class Terminal {
  exitCode = 0;
  readonly stdout: Output;
  readonly stderr: Output;
  readonly #io: Io;

  constructor(io: Io) {
    this.#io = io;
    this.stdout = io.stdout;
    this.stderr = io.stderr;
  }

  /** Node opens stdin on first use, which a server that is to inherit it must not be left with. */
  get stdin(): Io['stdin'] {
    return this.#io.stdin;
  }

  /** Whether there is a person to ask. */
  get canPrompt(): boolean {
    return Boolean(this.stdin.isTTY && this.stderr.isTTY);
  }

  /** Calls `listener` once, on the first of these signals or when the caller asks to stop. */
  onStop(signals: readonly NodeJS.Signals[], listener: () => void): void {
    const stop = (): void => {
      for (const signal of signals) process.off(signal, stop);
      listener();
    };
    for (const signal of signals) process.on(signal, stop);
    this.#io.stop?.addEventListener('abort', stop);
  }

  /** Ends the process if something still keeps it alive after this long. */
  exitWithin(ms: number): void {
    setTimeout(() => this.#io.exit?.(), ms).unref();
  }

  /** A command's result. It is the only thing that goes to stdout. */
  readonly print = (text: string): void => {
    this.stdout.write(text);
  };

  /** A line of progress or advice, on stderr. */
  readonly notice = (message: string): void => {
    this.stderr.write(`${safeText(message)}\n`);
  };

  /** Replaces the last line of progress, on a terminal only. An empty one clears it. */
  progress(line: string): void {
    if (this.stderr.isTTY) this.stderr.write(`\r\x1B[K${line.slice(0, (this.stderr.columns || 80) - 1)}`);
  }

  readonly warn = (message: string): void => {
    this.stderr.write(`${paintFor(this.stderr)('yellow', 'warning')}: ${safeText(message)}\n`);
  };
}

function safeText(message: string): string {
  return printable(maskSecrets(message), '\n\t');
}
