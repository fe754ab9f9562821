import { createWriteStream, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import yauzl from 'yauzl';
import { codeOf } from '../../core/errors.ts';
import { formatBytes } from '../../core/limits.ts';

const UNPACKED_BYTES = 1024 ** 3;
const MAX_ENTRIES = 100_000;
const TYPE_BITS = 0o170000;
// An archive made on Windows states no type.
const PLAIN_TYPES = new Set([0, 0o100000, 0o040000]);

/** Unpacks into an empty folder. Nothing is written before every entry has been checked. */
export async function unzip(archive: Buffer, folder: string, signal: AbortSignal): Promise<void> {
  // yauzl refuses absolute names and "..", and ends a stream that outgrows its stated size.
  const zip = await yauzl.fromBufferPromise(archive, { lazyEntries: true, validateEntrySizes: true });
  if (zip.entryCount > MAX_ENTRIES) throw new Error(`it holds more than the limit of ${MAX_ENTRIES} files`);
  const entries: yauzl.Entry[] = [];
  let size = 0;
  for await (const entry of zip.eachEntry()) {
    size += entry.uncompressedSize;
    if (size > UNPACKED_BYTES) throw new Error(`it unpacks to more than the limit of ${formatBytes(UNPACKED_BYTES)}`);
    if (!PLAIN_TYPES.has(modeOf(entry) & TYPE_BITS)) throw new Error(`${entry.fileName} is a link or a special file`);
    entries.push(entry);
  }

  for (const entry of entries) {
    const path = join(folder, entry.fileName);
    const isFolder = entry.fileName.endsWith('/');
    try {
      mkdirSync(isFolder ? path : dirname(path), { recursive: true });
      if (isFolder) continue;
      const mode = modeOf(entry) & 0o111 ? 0o755 : 0o644;
      await pipeline(await zip.openReadStreamPromise(entry), createWriteStream(path, { flags: 'wx', mode }), {
        signal,
      });
    } catch (error) {
      throw codeOf(error) === 'EEXIST' ? new Error(`${entry.fileName} clashes with another of its files`) : error;
    }
  }
}

function modeOf(entry: yauzl.Entry): number {
  return entry.externalFileAttributes >>> 16;
}
