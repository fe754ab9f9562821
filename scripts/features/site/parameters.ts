import { asList, isObject, type JsonObject, valueAt } from '../../core/json.ts';
import { inlineSchemaGraph, type SchemaGraph, targetOf } from '../../model/json-schema/graph.ts';

// A few references can describe millions of paths, and a schema may refer to itself.
const MAX_DEPTH = 3;
const MAX_PARTS = 32;
const MAX_PARAMETERS = 200;

/** One row of a tool's table of parameters. */
export interface Parameter {
  /** Such as `filter.tags[].name`. */
  name: string;
  type: string;
  /** Within the object that holds it. */
  required: boolean;
  description?: string;
  /** As JSON, like `choices`. */
  default?: string;
  choices: string[];
}

/** A schema together with those that it refers to or combines. */
interface Part {
  schema: JsonObject;
  /** Whether it is one of several alternatives, so that what it requires may not be needed. */
  isAlternative: boolean;
}

/** The properties of a self-contained schema, outer ones first, and whether any were left out. */
export function parametersOf(root: JsonObject): { parameters: Parameter[]; isPartial: boolean } {
  const graph = inlineSchemaGraph(root);
  let room = MAX_PARAMETERS;
  let isPartial = false;

  const list = (parts: Part[], prefix: string, depth: number): Parameter[] => {
    const all = propertiesOf(parts);
    const properties = depth < MAX_DEPTH ? [...all].slice(0, room) : [];
    room -= properties.length;
    isPartial ||= properties.length < all.size;
    const required = new Set(parts.flatMap((part) => (part.isAlternative ? [] : asList(part.schema.required))));
    return properties.flatMap(([key, schemas]) => {
      const own = partsOf(schemas, graph);
      const items = partsOf(valuesOf(own, 'items'), graph);
      const name = `${prefix}${key}`;
      return [
        { name, required: required.has(key), ...describe(own, items) },
        ...list(own, `${name}.`, depth + 1),
        ...list(items, `${name}[].`, depth + 1),
      ];
    });
  };
  const parameters = list(partsOf([root], graph), '', 0);
  return { parameters, isPartial };
}

function partsOf(schemas: unknown[], graph: SchemaGraph): Part[] {
  const parts = new Map<JsonObject, Part>();
  const add = (schema: unknown, isAlternative: boolean): void => {
    if (!isObject(schema) || parts.has(schema) || parts.size >= MAX_PARTS) return;
    parts.set(schema, { schema, isAlternative });
    const node = graph.nodes.get(schema);
    for (const part of [node && targetOf(node), ...asList(schema.allOf)]) add(part, isAlternative);
    const alternatives = [...asList(schema.anyOf), ...asList(schema.oneOf)];
    const isChoice = alternatives.filter((part) => valueAt(part, ['type']) !== 'null').length > 1;
    for (const part of alternatives) add(part, isAlternative || isChoice);
  };
  for (const schema of schemas) add(schema, false);
  return [...parts.values()];
}

function valuesOf(parts: Part[], keyword: string): unknown[] {
  return parts.map(({ schema }) => schema[keyword]).filter((value) => value !== undefined);
}

function propertiesOf(parts: Part[]): Map<string, unknown[]> {
  const properties = new Map<string, unknown[]>();
  for (const [key, schema] of valuesOf(parts, 'properties').filter(isObject).flatMap(Object.entries)) {
    properties.set(key, [...(properties.get(key) ?? []), schema]);
  }
  return properties;
}

function typesOf(parts: Part[]): string[] {
  const types = valuesOf(parts, 'type').flat();
  return [...new Set(types.filter((type) => typeof type === 'string'))];
}

function describe(parts: Part[], items: Part[]): Omit<Parameter, 'name' | 'required'> {
  const itemTypes = typesOf(items).join(' or ');
  const types = typesOf(parts).map((type) => (type === 'array' && itemTypes ? `array of ${itemTypes}` : type));
  const values = [parts, items].flatMap((group) => [...valuesOf(group, 'enum').flat(), ...valuesOf(group, 'const')]);
  return {
    type: types.join(' or ') || (values.length > 0 ? 'choice' : 'any'),
    description: valuesOf(parts, 'description').find((text) => typeof text === 'string'),
    default: JSON.stringify(valuesOf(parts, 'default')[0]),
    choices: [...new Set(values.map((value) => JSON.stringify(value)))],
  };
}
