import { asList, isObject } from '../../core/json.ts';
import { entriesIn, kindsOf, listIn, textsIn, valuesOf } from './keywords.ts';
import { ANYTHING, anyOf, KINDS, NOTHING, type Part, without } from './parts.ts';

const UNDERSTOOD = new Set([
  ...['type', 'const', 'enum', 'required', 'properties', 'anyOf'],
  ...['title', 'description', '$comment', 'default', 'examples'],
]);

/** Allows every value that a schema refuses. Where that cannot be said exactly it allows more. */
export function negate(schema: unknown): Part {
  if (!isObject(schema)) return schema === true ? NOTHING : ANYTHING;
  if (Object.keys(schema).some((keyword) => !UNDERSTOOD.has(keyword))) return ANYTHING;

  const ways: Part[] = [];
  const except = valuesOf(schema);
  if (except) ways.push({ rules: { except } });
  if (schema.type !== undefined) {
    // A number may fail to be an integer.
    const passing = kindsOf(schema)?.filter((kind) => kind !== 'number' || asList(schema.type).includes('number'));
    const kinds = KINDS.filter((kind) => !passing?.includes(kind));
    if (!except || [...except.values()].some((kind) => kinds.includes(kind))) ways.push({ rules: { kinds } });
  }
  for (const name of textsIn(schema.required)) ways.push({ rules: { kinds: ['object'] }, all: [without(name)] });
  for (const [name, property] of entriesIn(schema.properties))
    ways.push({ rules: { kinds: ['object'], required: [name], properties: new Map([[name, negate(property)]]) } });
  if (schema.anyOf !== undefined) ways.push({ all: listIn(schema.anyOf).map(negate) });
  return anyOf(ways);
}
