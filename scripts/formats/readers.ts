import type { Document } from '../documents/finding.ts';
import type { Reading } from './adapter.ts';
import { read as docker } from './docker/read.ts';
import { read as manager } from './manager/list.ts';
import { read as mcpServers, readMetadata as metadata } from './mcp-servers/read.ts';
import { read as remoteCatalog } from './remote-catalog/read.ts';
import { read as serverJson } from './server-json/read.ts';

interface Reader {
  /** `companion` is the file of that name beside the document, if there is one. */
  read(document: Document, companion?: Document): Reading;
  companion?: string;
  /** Rules for entries that say nothing true of this format, or that its adapter words better. */
  silences?: readonly string[];
}

const readers = {
  manager: { read: manager },
  // Two names may give one id, which matters only to an import.
  'mcp-servers': { read: mcpServers, silences: ['duplicate-id'] },
  metadata: { read: metadata, silences: ['duplicate-id'] },
  'server-json': { read: serverJson, silences: ['duplicate-id', 'missing-source', 'plain-http'] },
  'remote-catalog': { read: remoteCatalog, silences: ['unused-input'] },
  docker: { read: docker, companion: 'tools.json' },
} satisfies Record<string, Reader>;

/** The adapter of each format that lists servers. */
export const READERS: Record<keyof typeof readers, Reader> = readers;
export type ServerFormat = keyof typeof READERS;
