import { CATALOG_BYTES } from '../core/limits.ts';
import { catalogServer, catalogTool } from './catalog.ts';
import type { SchemaGraph } from './json-schema/graph.ts';
import type { Registry } from './registry.ts';
import { toolsOf } from './tools.ts';

const INDENT = 2;
const PLAIN_TEXT = /^[ !#-[\]-~]*$/;
// How deep a catalog holds a server or a tool, and a bundled file.
const ITEM_DEPTH = 2;
const BUNDLED_DEPTH = 5;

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
 * About how large a registry's catalog is, without building it. It can be far larger than the files, since each tool
 * has its own copy of its schemas and of its server's notes. Counting stops soon after the limit.
 */
export function catalogBytes(registry: Registry, schemaBytes: (path: string) => number): number {
  let bytes = formattedBytes([registry.taxonomy?.value.domains, registry.settings?.value.profiles], 0);
  const add = (item: unknown): void => {
    if (bytes <= CATALOG_BYTES) bytes += formattedBytes(item, ITEM_DEPTH, CATALOG_BYTES - bytes);
  };
  const countSchema = (path: string | null | undefined): undefined => {
    if (path) bytes += schemaBytes(path);
  };
  for (const { id, value, definedIn } of registry.servers) add(catalogServer(id, value, definedIn));
  for (const tool of toolsOf(registry)) add(catalogTool(tool, countSchema));
  return bytes;
}
