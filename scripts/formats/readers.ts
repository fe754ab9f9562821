// Importing this file loads every format's reader. Only code that is itself loaded on demand should do so.
import type { Format, ReadServers } from './format.ts';
import { FORMATS } from './index.ts';

const readers = new Map(
  await Promise.all(FORMATS.map(async (format) => [format, await format.reader?.load()] as const)),
);

/** Undefined for a format that does not list servers. */
export function readerOf(format: Format): ReadServers | undefined {
  return readers.get(format);
}
