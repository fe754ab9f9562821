import type { Tool } from '@modelcontextprotocol/client';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/server/validators/ajv';
import { messageOf } from '../../scripts/core/errors.ts';
import { cloneExact, rounded } from '../../scripts/core/exact-json.ts';
import { isObject, type JsonObject, mapValues } from '../../scripts/core/json.ts';
import { hasForeignSyntax, unicodePattern } from '../../scripts/model/json-schema/pattern.ts';
import { walkSchema } from '../../scripts/model/json-schema/walk.ts';
import type { ListedItems } from '../../scripts/runtime/list-tools.ts';

/** Output schemas that are known to compile, as JSON: every listing brings the same ones again. */
const compiled = new Set<string>();
const MAX_REMEMBERED = 10_000;
/** The SDK's clients drop the connection over a message of 10 MiB, and all servers share the one list. */
const MAX_MIB = 4;

/**
 * Clients built on the first SDK refuse a whole list for one property that is not an object, or one output schema that
 * does not compile. Behind a gateway, that would cost every server's tools.
 */
export function portableTools(listing: ListedItems<Tool>): ListedItems<Tool> {
  const items: Tool[] = [];
  const dropped = [...listing.dropped];
  let bytes = 0;
  for (const tool of listing.items) {
    bytes += Buffer.byteLength(JSON.stringify(tool));
    if (bytes > MAX_MIB * 1024 * 1024) return { items, dropped, incomplete: `the list goes on past ${MAX_MIB} MiB` };
    try {
      const inputSchema = withObjectProperties(tool.inputSchema, 'inputSchema');
      const outputSchema = tool.outputSchema && withObjectProperties(forValidators(tool.outputSchema), 'outputSchema');
      if (outputSchema) checkCompiles(rounded(outputSchema));
      items.push({ ...tool, inputSchema, ...(outputSchema && { outputSchema }) });
    } catch (error) {
      dropped.push({ name: tool.name, reason: messageOf(error) });
    }
  }
  return { ...listing, items, dropped };
}

/**
 * A client compiles an output schema, so patterns are respelt for it. One in another language's syntax is left to the
 * server to keep, along with whatever depends on which keys it matches.
 */
function forValidators<Schema extends JsonObject>(listed: Schema): Schema {
  const isForeign = (pattern: string): boolean => unicodePattern(pattern) === undefined && hasForeignSyntax(pattern);
  const copy = cloneExact(listed);
  walkSchema(copy, (schema) => {
    // zod writes a schema's name as `id`, which Ajv refuses.
    if (typeof schema.id === 'string') delete schema.id;
    const { pattern, patternProperties } = schema;
    if (typeof pattern === 'string' && isForeign(pattern)) delete schema.pattern;
    else if (typeof pattern === 'string') schema.pattern = unicodePattern(pattern) ?? pattern;
    if (!isObject(patternProperties)) return;
    const members = Object.entries(patternProperties);
    const kept = members.filter(([key]) => !isForeign(key));
    schema.patternProperties = Object.fromEntries(kept.map(([key, part]) => [unicodePattern(key) ?? key, part]));
    if (kept.length < members.length) schema.additionalProperties = true;
  });
  return copy;
}

function withObjectProperties<Schema extends JsonObject>(schema: Schema, field: string): Schema {
  if (!isObject(schema.properties)) return schema;
  const properties = mapValues(schema.properties, (property, name) => {
    if (isObject(property)) return property;
    if (typeof property === 'boolean') return property ? {} : { not: {} };
    throw new Error(`${field}.properties.${name}: it is not a schema`);
  });
  return { ...schema, properties };
}

function checkCompiles(schema: JsonObject): void {
  const key = JSON.stringify(schema);
  if (compiled.has(key)) return;
  try {
    new AjvJsonSchemaValidator().getValidator(schema);
  } catch (error) {
    throw new Error(`outputSchema: ${messageOf(error)}`);
  }
  if (compiled.size >= MAX_REMEMBERED) compiled.clear();
  compiled.add(key);
}
