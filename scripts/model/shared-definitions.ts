import type { JsonObject } from '../core/json.ts';
import { walkSchema } from './json-schema/walk.ts';

const SHARED_BY = ['server', 'taxonomy', 'config'];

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
