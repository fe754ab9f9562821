import { isObject, type JsonObject, type Path } from '../../core/json.ts';

const ONE = [
  'additionalItems',
  'additionalProperties',
  'contains',
  'contentSchema',
  'else',
  'if',
  'items',
  'not',
  'propertyNames',
  'then',
  'unevaluatedItems',
  'unevaluatedProperties',
];
const LISTS = ['allOf', 'anyOf', 'oneOf', 'prefixItems'];
const POSITIONAL = new Set([...ONE, ...LISTS]);
const NAMED = new Set(['$defs', 'definitions', 'dependencies', 'dependentSchemas', 'patternProperties', 'properties']);

/** The schemas directly inside one, each with the steps to it. A property named "items" or "$ref" is not a keyword. */
export function subschemasOf(schema: JsonObject): [steps: Path, schema: JsonObject][] {
  const found: [Path, JsonObject][] = [];
  for (const keyword of Object.keys(schema)) {
    const value = schema[keyword];
    if (typeof value !== 'object' || value === null) continue;
    if (POSITIONAL.has(keyword) && isObject(value)) {
      found.push([[keyword], value]);
    } else if (POSITIONAL.has(keyword) || NAMED.has(keyword)) {
      for (const [key, child] of Object.entries(value)) if (isObject(child)) found.push([[keyword, key], child]);
    }
  }
  return found;
}

/** Calls `visit` on a schema and then on every schema inside it. `visit` may change the one it is given. */
export function walkSchema(schema: unknown, visit: (schema: JsonObject, path: Path) => void, path: Path = []): void {
  if (!isObject(schema)) return;
  visit(schema, path);
  for (const [steps, child] of subschemasOf(schema)) walkSchema(child, visit, [...path, ...steps]);
}
