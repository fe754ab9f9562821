import type { Tool } from '@modelcontextprotocol/client';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/server/validators/ajv';
import { messageOf } from '../../scripts/core/errors.ts';
import { isObject, type JsonObject, mapValues } from '../../scripts/core/json.ts';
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
      const outputSchema = tool.outputSchema && withObjectProperties(tool.outputSchema, 'outputSchema');
      if (outputSchema) checkCompiles(outputSchema);
      items.push({ ...tool, inputSchema, ...(outputSchema && { outputSchema }) });
    } catch (error) {
      dropped.push({ name: tool.name, reason: messageOf(error) });
    }
  }
  return { ...listing, items, dropped };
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
