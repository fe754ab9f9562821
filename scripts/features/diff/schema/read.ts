import { asList, canonicalJson, isObject, type JsonObject, mapValues } from '../../../core/json.ts';
import { type Dialect, dialectOf } from '../../../model/json-schema/dialect.ts';
import { inlineSchemaGraph, targetOf } from '../../../model/json-schema/graph.ts';
import { referenceLoops } from '../../../model/json-schema/loops.ts';
import { walkSchema } from '../../../model/json-schema/walk.ts';
import { evaluator, Undecided } from './evaluate.ts';
import { fingerprinter } from './fingerprint.ts';
import { ANYTHING, emptyTerm, isNumber, KINDS, type Kind, kindOf, NOTHING, type Opaque, type Term } from './term.ts';

const words = (text: string): string[] => text.split(' ');
const SHARED = words(
  '$ref type nullable const enum allOf anyOf oneOf not if then else minimum maximum exclusiveMinimum exclusiveMaximum ' +
    'multipleOf minLength maxLength pattern format items minItems maxItems uniqueItems contains properties required ' +
    'patternProperties additionalProperties propertyNames minProperties maxProperties dependencies',
);
const SINCE_2019 = words(
  'minContains maxContains dependentRequired dependentSchemas unevaluatedItems unevaluatedProperties',
);
const KEYWORDS: Record<Dialect, Set<string>> = {
  'draft-07': new Set([...SHARED, 'additionalItems']),
  '2019-09': new Set([...SHARED, ...SINCE_2019, 'additionalItems']),
  '2020-12': new Set([...SHARED, ...SINCE_2019, 'prefixItems']),
};
const STRUCTURE = new Set(words('$schema $id $anchor $defs definitions'));
// Most terms have only these, and need no validator.
const PLAIN = new Set(words('type nullable const enum'));
const APPLY_IN_PLACE = words('$ref allOf anyOf oneOf if dependencies dependentSchemas contains');
const OPAQUE: [keywords: string[], kind?: Kind][] = [
  [words('if then else')],
  [words('contains minContains maxContains'), 'array'],
  [['dependentSchemas'], 'object'],
];

/** Reads a self-contained schema. Throws `Undecided` for one whose meaning cannot be known. */
export function readSchema(root: JsonObject): Term {
  const graph = inlineSchemaGraph(root);
  const dialect = dialectOf(root, usesOldTuples(root) ? 'draft-07' : '2020-12');
  if (!dialect || referenceLoops(graph).length > 0) throw new Undecided();
  const fingerprintOf = fingerprinter(graph);
  const evaluate = evaluator(root, dialect);
  const terms = new Map<JsonObject, Term>();

  const read = (schema: unknown): Term => {
    if (schema === false) return NOTHING;
    if (schema === true || schema === undefined) return ANYTHING;
    const node = graph.nodes.get(schema as JsonObject);
    if (!node || node.problem || '$dynamicRef' in node.schema || '$recursiveRef' in node.schema) throw new Undecided();
    if (Object.keys(node.schema).length === 0) return ANYTHING;
    const known = terms.get(node.schema);
    if (known) return known;
    const term = emptyTerm(KINDS);
    terms.set(node.schema, term);

    const entries = Object.entries(node.schema).filter(([key]) => !STRUCTURE.has(key));
    const keywords = Object.fromEntries(entries.filter(([key]) => KEYWORDS[dialect].has(key)));
    const list = (value: unknown): Term[] => asList(value).map(read);
    const named = (value: unknown): Map<string, Term> =>
      new Map(Object.entries(mapValues((value ?? {}) as JsonObject, read)));
    // On their own, the unevaluated keywords mean the same as their plain siblings.
    const isAlone = !APPLY_IN_PLACE.some((key) => key in keywords);
    const isOldTuple = Array.isArray(keywords.items);
    let fingerprint: string | undefined;
    let listed: Set<string> | undefined;
    return Object.assign(term, {
      keywords,
      notes: Object.fromEntries(entries.filter(([key]) => !KEYWORDS[dialect].has(key))),
      kinds: kindsOf(keywords),
      values: valuesOf(keywords),
      all: [...list(keywords.allOf), ...list(targetOf(node))],
      unions: ['anyOf', 'oneOf']
        .filter((key) => key in keywords)
        .map((key) => ({ branches: list(keywords[key]), isExclusive: key === 'oneOf' })),
      not: 'not' in keywords ? read(keywords.not) : undefined,
      properties: named(keywords.properties),
      patterns: named(keywords.patternProperties),
      additional: read(keywords.additionalProperties ?? (isAlone ? keywords.unevaluatedProperties : true)),
      names: read(keywords.propertyNames),
      required: asList(keywords.required).map(String),
      dependents: dependentsOf(keywords),
      prefix: list(isOldTuple ? keywords.items : keywords.prefixItems),
      rest: read(
        (isOldTuple ? keywords.additionalItems : keywords.items) ?? (isAlone ? keywords.unevaluatedItems : true),
      ),
      opaque: opaqueOf(node.schema, keywords, isAlone, (part) => dialect + fingerprintOf(part)),
      fingerprint: () => {
        fingerprint ??= dialect + fingerprintOf(node.schema);
        return fingerprint;
      },
      accepts: (value) => {
        listed ??= term.values && new Set(term.values.map(canonicalJson));
        if (!term.kinds.includes(kindOf(value)) || listed?.has(canonicalJson(value)) === false) return false;
        return Object.keys(keywords).every((key) => PLAIN.has(key)) || evaluate(node.path, value);
      },
    } satisfies Partial<Term>);
  };
  return read(root);
}

/** Servers often list a draft-07 schema without saying so. */
function usesOldTuples(root: JsonObject): boolean {
  let found = false;
  walkSchema(root, ({ items }) => {
    found ||= Array.isArray(items);
  });
  return found;
}

function kindsOf({ type, nullable }: JsonObject): readonly Kind[] {
  if (type === undefined) return KINDS;
  const types = [...asList(type), ...(nullable === true ? ['null'] : [])];
  if (types.some((name) => name !== 'number' && !KINDS.includes(name as Kind))) throw new Undecided();
  return KINDS.filter((kind) => types.includes(kind) || (isNumber(kind) && types.includes('number')));
}

function valuesOf(keywords: JsonObject): unknown[] | undefined {
  const listed = Array.isArray(keywords.enum) ? keywords.enum : undefined;
  if (!('const' in keywords)) return listed;
  return (listed ?? [keywords.const]).filter((value) => canonicalJson(value) === canonicalJson(keywords.const));
}

function dependentsOf({ dependencies, dependentRequired }: JsonObject): Map<string, string[]> {
  const dependents = new Map<string, string[]>();
  for (const [name, needs] of [dependencies, dependentRequired].filter(isObject).flatMap(Object.entries)) {
    if (Array.isArray(needs)) dependents.set(name, [...(dependents.get(name) ?? []), ...needs]);
  }
  return dependents;
}

function opaqueOf(
  schema: JsonObject,
  keywords: JsonObject,
  isAlone: boolean,
  print: (part: unknown) => string,
): Opaque[] {
  const groups = [...OPAQUE];
  if (!Object.values(keywords.dependencies ?? {}).every(Array.isArray)) groups.push([['dependencies'], 'object']);
  const found = groups.flatMap(([names, kind]): Opaque[] => {
    const [keyword = ''] = names;
    if (!(keyword in keywords)) return [];
    const part = Object.fromEntries(names.filter((name) => name in keywords).map((name) => [name, keywords[name]]));
    const mentions = Object.keys(kind === 'object' ? (part[keyword] as JsonObject) : {});
    walkSchema(part, ({ properties, required }) =>
      mentions.push(...Object.keys(properties ?? {}), ...asList(required).map(String)),
    );
    return [{ keyword, kind, fingerprint: print(part), mentions }];
  });
  // What counts as evaluated depends on every other keyword.
  for (const [keyword, kind] of [
    ['unevaluatedProperties', 'object'],
    ['unevaluatedItems', 'array'],
  ] as const) {
    if (!isAlone && (keywords[keyword] ?? true) !== true)
      found.push({ keyword, kind, fingerprint: print(schema), mentions: [] });
  }
  return found;
}
