import { readFileSync, statSync } from 'node:fs';
import { RosterError } from './errors.ts';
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

/** Reads a UTF-8 file, refusing one past `limit` before reading it. `name` is what messages call it. */
export function readText(path: string, limit = FILE_BYTES, name = path): string {
  const stats = statSync(path);
  if (!stats.isFile()) throw new RosterError(`${name} is not a file`);
  if (stats.size > limit) throw new LimitError(name, limit);
  return decodeText(readFileSync(path), name);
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
