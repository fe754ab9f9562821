import { isObject, type JsonObject, type Path } from '../../core/json.ts';
import { type Dialect, dialectOf } from '../../model/json-schema/dialect.ts';
import { inlineSchemaGraph, targetOf } from '../../model/json-schema/graph.ts';
import { walkSchema } from '../../model/json-schema/walk.ts';
import { countIn, entriesIn, kindsOf, listIn, textsIn, valuesOf } from './keywords.ts';
import { negate } from './negate.ts';
import { ANYTHING, anyOf, type Choice, NOTHING, type Part, type Rules, UNREAD, without } from './parts.ts';

type PartOf = (schema: unknown) => Part;

/** Keywords that came after a dialect, and so mean nothing in it. */
const LATER: Record<Dialect, readonly string[]> = {
  'draft-07': ['prefixItems', 'dependentRequired', 'dependentSchemas', 'unevaluatedItems', 'unevaluatedProperties'],
  '2019-09': ['prefixItems'],
  '2020-12': [],
};

/** A self-contained schema as parts, with those that a `$ref` leads to. */
export function readSchema(root: JsonObject): { root: Part; definitions: Map<Part, Path> } {
  const { nodes } = inlineSchemaGraph(root);
  const parts = new Map<unknown, Part>([...nodes.keys()].map((schema) => [schema, {}]));
  const partOf: PartOf = (schema) => (schema === false ? NOTHING : (parts.get(schema) ?? ANYTHING));
  const ignored = LATER[dialectOf(root) ?? 'draft-07'];
  const tests = new Set<JsonObject>();
  const definitions = new Map<Part, Path>();

  for (const node of nodes.values()) {
    if (!tests.has(node.schema)) walkSchema(node.schema.if, (test) => tests.add(test));
    const schema = Object.fromEntries(Object.entries(node.schema).filter(([keyword]) => !ignored.includes(keyword)));
    const target = node.target && partOf(targetOf(node));
    if (target && node.target?.path.length) definitions.set(target, node.target.path);
    Object.assign(partOf(node.schema), {
      rules: rulesOf(schema, partOf, tests.has(node.schema)),
      all: [
        ...(target ? [target] : []),
        ...(node.problem || schema.$dynamicRef || schema.$recursiveRef ? [UNREAD] : []),
        ...listIn(schema.allOf).map(partOf),
        ...('not' in schema ? [negate(schema.not)] : []),
      ],
      choices: choicesOf(schema, partOf),
      description: typeof schema.description === 'string' ? schema.description : undefined,
    } satisfies Part);
  }
  return { root: partOf(root), definitions };
}

function rulesOf(schema: JsonObject, partOf: PartOf, isTest: boolean): Rules | undefined {
  const given = (value: unknown): Part | undefined => (value === undefined ? undefined : partOf(value));
  const properties = entriesIn(schema.properties);
  const patterns = entriesIn(schema.patternProperties);
  const unmatched = partOf(schema.additionalProperties);
  const leading = schema.prefixItems ?? schema.items;
  const rules: Rules = {
    kinds: kindsOf(schema),
    values: valuesOf(schema),
    ...(properties.length > 0 && {
      properties: new Map(properties.map(([name, property]) => [name, partOf(property)])),
      listsProperties: !isTest,
    }),
    required: Array.isArray(schema.required) ? textsIn(schema.required) : undefined,
    // A stranger's pattern is never run, so a property may be what any of them allows.
    others:
      patterns.length > 0
        ? anyOf([...patterns.map(([, property]) => partOf(property)), unmatched])
        : given(schema.additionalProperties),
    ...(patterns.length > 0 &&
      patterns.every(([pattern]) => /^\^[\w:/@-]+(\.[*+])?$/.test(pattern)) && {
        prefixes: { texts: patterns.map(([pattern]) => pattern.replace(/^\^|\..$/g, '')), unmatched },
      }),
    propertyNames: given(schema.propertyNames),
    unevaluatedProperties: given(schema.unevaluatedProperties),
    leading: Array.isArray(leading) ? leading.map(partOf) : undefined,
    rest: given(Array.isArray(schema.items) ? schema.additionalItems : schema.items),
    minItems: countIn(schema.minItems),
    maxItems: countIn(schema.maxItems),
    hasContains: 'contains' in schema || undefined,
    unevaluatedItems: given(schema.unevaluatedItems),
  };
  return Object.values(rules).some((value) => value !== undefined) ? rules : undefined;
}

function choicesOf(schema: JsonObject, partOf: PartOf): Choice[] {
  const choices: Choice[] = [];
  if (Array.isArray(schema.anyOf)) choices.push({ branches: schema.anyOf.map(partOf), mayOverlap: true });
  if (Array.isArray(schema.oneOf)) choices.push({ branches: schema.oneOf.map(partOf), mayOverlap: false });
  if (isObject(schema.if) || typeof schema.if === 'boolean') {
    const met = { all: [partOf(schema.if), partOf(schema.then)] };
    choices.push({ branches: [met, { all: [negate(schema.if), partOf(schema.else)] }], mayOverlap: true });
  }
  const dependents = [schema.dependencies, schema.dependentRequired, schema.dependentSchemas].flatMap(entriesIn);
  for (const [name, needs] of dependents) {
    const present: Part = { rules: { kinds: ['object'], required: [name, ...textsIn(needs)] }, all: [partOf(needs)] };
    choices.push({ branches: [without(name), present], mayOverlap: false });
  }
  return choices;
}
