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
/** The most that a character takes, as a \u escape. */
const CHARACTER_BYTES = 6;
/** More than the id and the defaults that a catalog adds to a server or a tool. */
const ITEM_BYTES = 1500;
/** More than the defaults that it adds to an input or a source. */
const OBJECT_BYTES = 120;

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
  for (const { declared } of toolsOf(registry)) {
    const { input_schema: input, output_schema: output } = declared?.value ?? {};
    bytes += (input ? schemaBytes(input) : 0) + (output ? schemaBytes(output) : 0);
  }
  if (bytes + mostBytesOf(registry) <= CATALOG_BYTES) return true;

  const add = (item: unknown): void => {
    if (bytes <= CATALOG_BYTES) bytes += formattedBytes(item, ITEM_DEPTH, CATALOG_BYTES - bytes);
  };
  for (const tool of toolsOf(registry)) add(catalogTool(tool, () => undefined));
  for (const { id, value, definedIn } of registry.servers) add(catalogServer(id, value, definedIn));
  return bytes <= CATALOG_BYTES;
}

/** The most that the servers and tools can take, schema files aside. It is several times quicker than the count. */
export function mostBytesOf(registry: Registry): number {
  let bytes = 0;
  for (const { value } of registry.servers) bytes += ITEM_BYTES + mostBytes(value, ITEM_DEPTH);
  for (const { id, declared, locked, server } of toolsOf(registry)) {
    const { notes, tags, path, domain } = server?.value ?? {};
    const parts = [id, id, id, declared?.value, locked?.value, notes, tags, path, domain];
    bytes += ITEM_BYTES + mostBytes(parts, ITEM_DEPTH);
    if (bytes > CATALOG_BYTES) break;
  }
  return bytes;
}

function mostBytes(value: unknown, depth: number): number {
  if (typeof value === 'string') return value.length * CHARACTER_BYTES + 2;
  if (typeof value !== 'object' || value === null) return String(value).length;
  const line = (depth + 1) * INDENT + 6;
  let bytes = line;
  if (Array.isArray(value)) {
    for (const item of value) bytes += line + mostBytes(item, depth + 1);
    return bytes;
  }
  for (const key in value)
    bytes += line + key.length * CHARACTER_BYTES + mostBytes(value[key as keyof object], depth + 1);
  return bytes + OBJECT_BYTES;
}
