import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { codeOf, RosterError } from './errors.ts';
import { FILE_BYTES, formatBytes } from './limits.ts';

export class LimitError extends RosterError {
  constructor(name: string, limit: number) {
    super(`${name} is larger than the limit of ${formatBytes(limit)}`);
  }
}

// The BOM stays in the text so that an edited file keeps it.
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export function decodeText(bytes: Uint8Array, name: string): string {
  try {
    return decoder.decode(bytes);
  } catch {
    throw new RosterError(`${name} is not UTF-8 text`, 'save it with the UTF-8 encoding');
  }
}

// Nearly every file fits in this, which spares each a stat and a buffer of its own.
const chunk = Buffer.allocUnsafe(64 * 1024);

/** Reads a UTF-8 file or pipe, giving up as soon as it is known to pass `limit`. `name` is what messages call it. */
export function readText(path: string, limit = FILE_BYTES, name = path): string {
  const file = openSync(path, 'r');
  try {
    const full: Buffer[] = [];
    let filled = 0;
    for (let count = -1; count !== 0; filled += count) {
      if (filled === chunk.length) {
        if (full.length === 0 && fstatSync(file).size > limit) throw new LimitError(name, limit);
        full.push(Buffer.from(chunk));
        filled = 0;
      }
      count = readSync(file, chunk, filled, chunk.length - filled, null);
      if (full.length * chunk.length + filled + count > limit) throw new LimitError(name, limit);
    }
    const rest = chunk.subarray(0, filled);
    return decodeText(full.length === 0 ? rest : Buffer.concat([...full, rest]), name);
  } catch (error) {
    throw codeOf(error) === 'EISDIR' ? new RosterError(`${name} is a folder, not a file`) : error;
  } finally {
    closeSync(file);
  }
}

/** Collects a stream, giving up as soon as it passes `limit`. */
export async function readBytes(stream: AsyncIterable<Uint8Array>, limit: number, name: string): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > limit) throw new LimitError(name, limit);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
