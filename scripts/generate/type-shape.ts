import { asList, isObject, type JsonObject, mapValues } from '../core/json.ts';
import { subschemasOf } from '../model/json-schema/walk.ts';
import { commentText } from './declaration.ts';

const UNKNOWN = { tsType: 'unknown' };
const LONGEST_TUPLE = 16;
const PRIMITIVES = new Set<unknown>(['string', 'number', 'integer', 'boolean', 'null']);

/** Names for the types that are declared apart. */
export interface TypeNames {
  /** The type that a schema's `$ref` leads to. */
  referenceOf(schema: JsonObject): string | undefined;
  /** A type of its own for a part of the schema. */
  nameOf(part: JsonObject): string;
}

/**
 * Rebuilds a tool's schema from only the keywords that shape a type. The generator takes titles as names, runs
 * `tsType` as code and misreads 2020-12 tuples, so a stranger's schema never reaches it as written.
 */
export function typeShape(schema: unknown, { referenceOf, nameOf }: TypeNames): JsonObject {
  const shape = (part: unknown): JsonObject => {
    if (!isObject(part)) return part === false ? { tsType: 'never' } : { ...UNKNOWN };
    const reference = referenceOf(part);
    const parts = [
      ...(reference === undefined ? [] : [{ tsType: reference }]),
      ...ownShape(part),
      ...[part.anyOf, part.oneOf].filter(Array.isArray).map((branches) => union(branches.map(shape))),
      ...(Array.isArray(part.allOf) ? part.allOf.map(shape) : []),
    ].filter((candidate) => candidate.tsType !== UNKNOWN.tsType);
    const combined = parts.length > 1 ? { allOf: parts } : (parts[0] ?? UNKNOWN);
    return { ...combined, ...(typeof part.description === 'string' && { description: commentText(part.description) }) };
  };

  const ownShape = (part: JsonObject): JsonObject[] => {
    const values = 'const' in part ? [part.const] : part.enum;
    if (Array.isArray(values))
      return [
        { tsType: values.length > 0 ? `(${values.map((value) => JSON.stringify(value)).join(' | ')})` : 'never' },
      ];
    const implied = part.properties ? 'object' : part.items || part.prefixItems ? 'array' : undefined;
    const types = [...new Set(asList(part.type ?? implied))].map((type) => {
      if (type === 'object') return objectShape(part);
      if (type === 'array') return arrayShape(part);
      return PRIMITIVES.has(type) ? { type } : { ...UNKNOWN };
    });
    return types.length > 0 ? [union(types)] : [];
  };

  const objectShape = ({
    properties,
    required,
    additionalProperties: others,
    patternProperties,
  }: JsonObject): JsonObject => {
    // The generator would take this name for an index signature.
    const { '[k: string]': _reserved, ...declared } = isObject(properties) ? properties : {};
    const hasProperties = Object.keys(declared).length > 0;
    if (!hasProperties && others === false && !patternProperties) return { tsType: 'Record<string, never>' };
    // TypeScript holds declared properties to an index signature too, so beside them it can only be `unknown`.
    const isOpen = Boolean(others || patternProperties);
    const additionalProperties = hasProperties ? isOpen : isObject(others) && !patternProperties ? shape(others) : true;
    const names = Array.isArray(required) ? required.filter((name) => Object.hasOwn(declared, name)) : [];
    return { type: 'object', properties: mapValues(declared, shape), required: names, additionalProperties };
  };

  const arrayShape = ({ items, prefixItems, additionalItems, minItems }: JsonObject): JsonObject => {
    const leading = prefixItems ?? items;
    if (!Array.isArray(leading)) return { type: 'array', items: shape(items) };
    if (leading.length === 0 || leading.length > LONGEST_TUPLE) return { type: 'array', items: { ...UNKNOWN } };
    const shortest = typeof minItems === 'number' ? minItems : 0;
    // Members are repeated for each length, so tuples written out within tuples would multiply.
    const isRepeated = shortest < leading.length && leading.length > 1;
    const member = (part: unknown): JsonObject =>
      isRepeated && isObject(part) && holdsTuple(part) ? { tsType: nameOf(part) } : shape(part);
    const tuple = (length: number): JsonObject => ({
      type: 'array',
      items: leading.slice(0, length).map(member),
      minItems: length,
    });
    // Each length is spelt out, because the generator's own union of them lacks the brackets that "&" needs.
    const shorter = leading.flatMap((_, length) =>
      length < shortest ? [] : [length === 0 ? { tsType: '[]' } : tuple(length)],
    );
    const rest = prefixItems ? items : additionalItems;
    // A list within a rest element is resolved eagerly by TypeScript, so it could not be recursive.
    const exactRest = shape(rest);
    const restShape = JSON.stringify(exactRest).includes('"type":"array"') ? { ...UNKNOWN } : exactRest;
    return union([...shorter, { ...tuple(leading.length), ...(rest !== false && { additionalItems: restShape }) }]);
  };

  return shape(schema);
}

function holdsTuple(schema: JsonObject): boolean {
  return Array.isArray(schema.prefixItems ?? schema.items) || subschemasOf(schema).some(([, part]) => holdsTuple(part));
}

function union(branches: JsonObject[]): JsonObject {
  if (branches.some((branch) => branch.tsType === UNKNOWN.tsType)) return { ...UNKNOWN };
  return branches.length > 1 ? { anyOf: branches } : (branches[0] ?? { ...UNKNOWN });
}
