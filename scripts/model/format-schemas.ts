import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonObject } from '../core/json.ts';
import { packageRoot } from '../core/package.ts';
import { walkSchema } from './json-schema/walk.ts';

const SUFFIX = '.schema.json';
const FOLDER = join(packageRoot, 'schemas/format');
const SHARED_BY = ['server', 'taxonomy', 'config'];

/** The schemas that ship with this tool, by name. */
export function formatSchemas(): Map<string, JsonObject> {
  const files = readdirSync(FOLDER).filter((file) => file.endsWith(SUFFIX));
  return new Map(
    files.sort().map((file) => [file.slice(0, -SUFFIX.length), JSON.parse(readFileSync(join(FOLDER, file), 'utf8'))]),
  );
}

/** A copy of a format schema that stands alone: definitions it borrows from our other formats are copied in. */
export function withSharedDefinitions(name: string, schemas: ReadonlyMap<string, JsonObject>): JsonObject {
  const shared = Object.assign({}, ...SHARED_BY.map((format) => schemas.get(format)?.definitions));
  const schema = structuredClone(schemas.get(name) ?? {});
  const definitions = (schema.definitions ?? {}) as JsonObject;
  const borrow = (part: JsonObject): void => {
    if (typeof part.$ref !== 'string') return;
    const definition = part.$ref.split('/').at(-1) ?? '';
    part.$ref = `#/definitions/${definition}`;
    if (definition in definitions) return;
    definitions[definition] = structuredClone(shared[definition]);
    walkSchema(definitions[definition], borrow);
  };
  walkSchema(schema, borrow);
  return { ...schema, definitions };
}
