import { asList, isObject, type JsonObject, valueAt } from '../../core/json.ts';
import { inlineSchemaGraph, type SchemaGraph, targetOf } from '../../model/json-schema/graph.ts';

// A definition is spelt out only once, so only a vast schema or a contrived one comes near these.
const MAX_DEPTH = 40;
const MAX_PARTS = 64;
const MAX_ROWS = 2000;

const INNER_KEYWORDS = [
  'properties',
  'patternProperties',
  'additionalProperties',
  'items',
  'prefixItems',
  'anyOf',
  'oneOf',
];
const CONDITION_KEYWORDS = ['if', 'not', 'dependentSchemas', 'dependentRequired', 'dependencies'];

/** What a schema allows, as a reader needs it. */
export interface Shape {
  type: string;
  title?: string;
  description?: string;
  /** As JSON, like `choices`. */
  default?: string;
  /** The only values allowed, if they are so few. */
  choices: string[];
  pattern?: string;
  format?: string;
  fields: Parameter[];
  alternatives: { options: Shape[]; isExclusive: boolean }[];
  /** The name under which its inside was already spelt out. Empty for the whole. */
  sameAs?: string;
  hasConditions: boolean;
}

interface Parameter extends Shape {
  /** Such as `filter.tags[].name`, `point[0]` or `labels.*`. */
  name: string;
  /** Within the object or the alternative that holds it. */
  required: boolean;
}

/** The shape of a self-contained schema, and whether it was too large to give whole. */
export function shapeOf(root: JsonObject): { shape: Shape; isPartial: boolean } {
  const reader = new ShapeReader(inlineSchemaGraph(root));
  return { shape: reader.read([root], '', 0), isPartial: reader.isPartial };
}

class ShapeReader {
  isPartial = false;
  readonly #graph: SchemaGraph;
  readonly #numbers = new Map<JsonObject, number>();
  /** Where each combination of schemas was first spelt out. */
  readonly #spelt = new Map<string, string>();
  #room = MAX_ROWS;

  constructor(graph: SchemaGraph) {
    this.#graph = graph;
  }

  /** `needed` are the fields that the schema around an alternative requires. */
  read(schemas: unknown[], name: string, depth: number, needed: unknown[] = []): Shape {
    const parts = this.#partsOf(schemas);
    const shape = describe(parts);
    const required = [...needed, ...requiredBy(parts)];
    const key = this.#keyOf(parts, required);
    const sameAs = this.#spelt.get(key);
    if (sameAs !== undefined) return { ...shape, sameAs };
    if (depth > MAX_DEPTH) {
      this.isPartial = true;
      return shape;
    }
    if (key !== '') this.#spelt.set(key, name);

    const fields = this.#fit(membersOf(parts, name, required));
    for (const { schemas: inner, ...field } of fields) {
      shape.fields.push({ ...this.read(inner, field.name, depth + 1), ...field });
    }
    for (const { options, isExclusive } of choicesOf(parts)) {
      const shapes = this.#fit(options).map((option) => this.read([option], name, depth + 1, required));
      shape.alternatives.push({ options: shapes, isExclusive });
    }
    const result = withItemsLifted(withAlternativesJoined(shape), name);
    // A plain value is shorter to repeat than to look up.
    if (result.fields.length + result.alternatives.length === 0) this.#spelt.delete(key);
    return result;
  }

  #fit<T>(rows: readonly T[]): T[] {
    const kept = rows.slice(0, this.#room);
    this.#room -= kept.length;
    this.isPartial ||= kept.length < rows.length;
    return kept;
  }

  /** Empty for a schema that has nothing inside. */
  #keyOf(parts: JsonObject[], required: unknown[]): string {
    const holders = parts.filter((part) => INNER_KEYWORDS.some((keyword) => typeof part[keyword] === 'object'));
    for (const holder of holders) if (!this.#numbers.has(holder)) this.#numbers.set(holder, this.#numbers.size);
    const spelling = holders.filter((part) => isObject(part.properties) || optionsOf(part).length !== 1);
    return spelling.length > 0 ? JSON.stringify([spelling.map((part) => this.#numbers.get(part)), required]) : '';
  }

  /** The schemas that all hold at once: these, what they refer to, and the one alternative to null. */
  #partsOf(schemas: unknown[]): JsonObject[] {
    const parts = new Set(schemas.filter(isObject));
    for (const part of parts) {
      const node = this.#graph.nodes.get(part);
      const options = optionsOf(part).length === 1 ? [...asList(part.anyOf), ...asList(part.oneOf)] : [];
      for (const inner of [node && targetOf(node), ...asList(part.allOf), ...options].filter(isObject)) {
        if (parts.size < MAX_PARTS) parts.add(inner);
        else this.isPartial = true;
      }
    }
    return [...parts];
  }
}

function optionsOf(part: JsonObject): unknown[] {
  return [...asList(part.anyOf), ...asList(part.oneOf)].filter((option) => valueAt(option, ['type']) !== 'null');
}

function choicesOf(parts: JsonObject[]): { options: readonly unknown[]; isExclusive: boolean }[] {
  return parts
    .filter((part) => optionsOf(part).length > 1)
    .flatMap((part) => [
      { options: asList(part.oneOf), isExclusive: true },
      { options: asList(part.anyOf), isExclusive: false },
    ])
    .filter(({ options }) => options.length > 0);
}

function valuesOf(parts: JsonObject[], keyword: string): unknown[] {
  return parts.map((part) => part[keyword]).filter((value) => value !== undefined);
}

function requiredBy(parts: JsonObject[]): string[] {
  return valuesOf(parts, 'required')
    .flat()
    .filter((key) => typeof key === 'string');
}

/** An object's properties and a map's values, then a tuple's places and a list's items. */
function membersOf(
  parts: JsonObject[],
  holder: string,
  required: unknown[],
): { name: string; required: boolean; schemas: unknown[] }[] {
  const members = new Map<string, { name: string; required: boolean; schemas: unknown[] }>();
  const add = (name: string, schema: unknown, isRequired = false): void => {
    members.set(name, { name, required: isRequired, schemas: [...(members.get(name)?.schemas ?? []), schema] });
  };
  const keyed = (key: string): string => (holder === '' ? key : `${holder}.${key}`);
  const entriesOf = (keyword: string): [string, unknown][] =>
    valuesOf(parts, keyword).filter(isObject).flatMap(Object.entries);
  const saysSomething = (schema: unknown): boolean => isObject(schema) && Object.keys(schema).length > 0;

  for (const [key, schema] of entriesOf('properties')) add(keyed(key), schema, required.includes(key));
  for (const key of requiredBy(parts)) add(keyed(key), true, true);
  for (const [pattern, schema] of entriesOf('patternProperties')) add(keyed(`/${pattern}/`), schema);
  for (const schema of valuesOf(parts, 'additionalProperties').filter(saysSomething)) add(keyed('*'), schema);
  const items = ['prefixItems', 'items', 'additionalItems'].flatMap((keyword) => valuesOf(parts, keyword));
  for (const tuple of items.filter(Array.isArray)) {
    for (const [at, schema] of tuple.entries()) add(`${holder}[${at}]`, schema);
  }
  for (const schema of items.filter(saysSomething)) add(`${holder}[]`, schema);
  return [...members.values()];
}

function describe(parts: JsonObject[]): Shape {
  const textOf = (keyword: string): string | undefined =>
    valuesOf(parts, keyword).find((text) => typeof text === 'string');
  const types = valuesOf(parts, 'type').flat();
  const values = [...valuesOf(parts, 'enum').flat(), ...valuesOf(parts, 'const')];
  return {
    type: [...new Set(types.filter((type) => typeof type === 'string'))].join(' or '),
    title: textOf('title'),
    description: textOf('description'),
    default: JSON.stringify(valuesOf(parts, 'default')[0]),
    choices: [...new Set(values.map((value) => JSON.stringify(value)))],
    pattern: textOf('pattern'),
    format: textOf('format'),
    fields: [],
    alternatives: [],
    hasConditions: CONDITION_KEYWORDS.some((keyword) => valuesOf(parts, keyword).length > 0),
  };
}

/** Whether its type, its choices and its fields are all there is to say of it. */
function isBare({ description, pattern, format, sameAs, alternatives, hasConditions }: Shape): boolean {
  return (description ?? pattern ?? format ?? sameAs) === undefined && alternatives.length === 0 && !hasConditions;
}

/** What every alternative requires is required. Bare types, or bare lists of values, read better as one line. */
function withAlternativesJoined(shape: Shape): Shape {
  const { fields, alternatives } = shape;
  for (const field of fields) {
    const requiresIt = (option: Shape): boolean => option.fields.some((one) => one.name === field.name && one.required);
    field.required ||= alternatives.some(({ options }) => options.length > 0 && options.every(requiresIt));
  }
  const options = alternatives.flatMap((choice) => choice.options);
  const type = shape.type || [...new Set(options.map((option) => option.type))].filter(Boolean).join(' or ');
  const closed = options.filter((option) => option.choices.length > 0 || option.type === 'null');
  const choices = options.flatMap((option) => option.choices);
  const isOneLine =
    alternatives.length === 1 &&
    options.every((option) => isBare(option) && option.fields.length === 0) &&
    (choices.length > 0 ? closed.length === options.length : options.every((option) => option.type !== ''));
  if (!isOneLine) return { ...shape, type };
  return { ...shape, type, choices: [...new Set([...shape.choices, ...choices])], alternatives: [] };
}

/** A list of bare items needs no row for them: it is an "array of" their type, and has their fields. */
function withItemsLifted(shape: Shape, name: string): Shape {
  const [items, ...others] = shape.fields;
  if (items?.name !== `${name}[]` || others.length > 0) return shape;
  const type = items.type === '' ? shape.type : shape.type.replace(/\barray\b(?! of)/, () => `array of ${items.type}`);
  if (!isBare(items)) return { ...shape, type };
  return { ...shape, type, fields: items.fields, choices: [...shape.choices, ...items.choices] };
}
