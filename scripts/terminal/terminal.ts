import { paintFor } from '../core/paint.ts';
import { printable } from '../core/printable.ts';
import { maskSecrets } from '../secrets/secrets.ts';

/** A command's result. It is the only thing that goes to stdout. */
export function print(text: string): void {
  process.stdout.write(text);
}

/** A line of progress or advice, on stderr. */
export function notice(message: string): void {
  process.stderr.write(`${printable(maskSecrets(message), '\n\t')}\n`);
}

export function warn(message: string): void {
  process.stderr.write(
    `${paintFor(process.stderr)('yellow', 'warning')}: ${printable(maskSecrets(message), '\n\t')}\n`,
  );
}

/** Whether there is a person to ask. */
export function canPrompt(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}
