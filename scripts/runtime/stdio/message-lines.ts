import { type Envelope, envelopesAround } from '../envelope.ts';
import type { OutputReader } from '../process/supervise.ts';

const END_LENGTH = 4096;

interface LineHandlers {
  line(text: string): void;
  /** A line past the limit has ended. Only its two ends were kept. */
  tooLong(envelopes: Envelope[]): void;
}

/** Splits stdio into its lines, each whole or not at all. */
export function byMessageLine(limitBytes: number, handlers: LineHandlers): Required<OutputReader> {
  let kept = '';
  let bytes = 0;
  /** Set once the line is too long. */
  let start: string | undefined;
  const extend = (piece: string): void => {
    kept += piece;
    bytes += Buffer.byteLength(piece);
    if (bytes <= limitBytes) return;
    start ??= kept.slice(0, END_LENGTH);
    kept = kept.slice(-END_LENGTH);
  };
  const finish = (): void => {
    if (start !== undefined) handlers.tooLong(envelopesAround(start, kept));
    else if (kept.trim() !== '') handlers.line(kept);
    kept = '';
    bytes = 0;
    start = undefined;
  };
  return {
    add(text) {
      for (const [index, piece] of text.split('\n').entries()) {
        if (index > 0) finish();
        extend(piece);
      }
    },
    end: finish,
  };
}
