import { CATALOG_BYTES, CATALOG_LEVELS } from '../core/limits.ts';
import { catalogServer, catalogTool } from './catalog.ts';
import type { SchemaGraph } from './json-schema/graph.ts';
import type { Registry, ServerRecord } from './registry.ts';
import { toolsOf } from './tools.ts';

const INDENT = 2;
const PLAIN_TEXT = /^[ !#-[\]-~]*$/;
// How deep a catalog holds a server or a tool, and a bundled file.
const ITEM_DEPTH = 2;
const BUNDLED_DEPTH = 5;
/** At worst, each character of a file is a bracket at the deepest level, on a line of its own. */
const LONGEST_LINE = CATALOG_LEVELS * INDENT + 3;

function textBytes(text: string): number {
  return PLAIN_TEXT.test(text) ? text.length + 2 : Buffer.byteLength(JSON.stringify(text));
}

/** The bytes that `formatJson` writes for a value at this depth. It stops counting soon after `room`. */
export function formattedBytes(value: unknown, depth: number, room = CATALOG_BYTES): number {
  if (typeof value === 'string') return textBytes(value);
  if (typeof value !== 'object' || value === null) return String(value).length;
  const isList = Array.isArray(value);
  let bytes = depth * INDENT + 2;
  for (const key of Object.keys(value)) {
    bytes += (depth + 1) * INDENT + 2 + (isList ? 0 : textBytes(key) + 2);
    bytes += formattedBytes(value[key as keyof object], depth + 1, room - bytes);
    if (bytes > room) break;
  }
  return bytes;
}

const fileSizes = new WeakMap<object, number>();

/** About what a schema takes in a catalog, with the files that are bundled into it. */
export function bundleBytes({ units }: SchemaGraph): number {
  let bytes = 0;
  for (const { value } of units) {
    if (typeof value !== 'object' || value === null) continue;
    if (!fileSizes.has(value)) fileSizes.set(value, formattedBytes(value, BUNDLED_DEPTH));
    bytes += fileSizes.get(value) ?? 0;
  }
  return bytes;
}

/**
 * Whether a registry's catalog is within the limit, without building it. It can be far larger than the files, since
 * each tool has its own copy of its schemas and of its server's notes. Counting stops soon after the limit.
 */
export function catalogFits(registry: Registry, schemaBytes: (path: string) => number): boolean {
  let bytes = formattedBytes([registry.taxonomy?.value.domains, registry.settings?.value.profiles], 0);
  const add = (item: unknown): void => {
    if (bytes <= CATALOG_BYTES) bytes += formattedBytes(item, ITEM_DEPTH, CATALOG_BYTES - bytes);
  };
  const countSchema = (path: string | null | undefined): undefined => {
    if (path) bytes += schemaBytes(path);
  };
  for (const tool of toolsOf(registry)) add(catalogTool(tool, countSchema));
  if (bytes + mostBytesOf(registry.servers) <= CATALOG_BYTES) return true;
  for (const { id, value, definedIn } of registry.servers) add(catalogServer(id, value, definedIn));
  return bytes <= CATALOG_BYTES;
}

/** The most that servers can take, going by the length of their files. A YAML alias, `*name`, has no such bound. */
function mostBytesOf(servers: readonly ServerRecord[]): number {
  let bytes = 0;
  for (const server of servers) {
    const { text } = server.at().document;
    if (text.includes('*')) return Number.POSITIVE_INFINITY;
    bytes += text.length * LONGEST_LINE;
  }
  return bytes;
}
