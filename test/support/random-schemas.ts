import fc from 'fast-check';
import { own } from '../../scripts/core/json.ts';
import { META_SCHEMAS } from '../../scripts/model/json-schema/dialect.ts';

const one = fc.constantFrom;
const NAMES = ['a', 'a', 'b', 'b', 'c', 'x-1', '0', 'length', 'constructor', '$ref', 'a b', ''];
const LEAVES = [null, true, false, 0, -1, 1.5, 'a', 'b', ''];
const name = one(...NAMES);
// Ajv overlooks a required property whose name is empty.
const names = fc.uniqueArray(name.filter(Boolean), { minLength: 1, maxLength: 2 });
const keyword = (key, value) => value.map((made) => ({ [key]: made }));
const merged = (...pieces) => fc.tuple(...pieces).map((made) => Object.assign({}, ...made));
const perhaps = (piece, against = 1) => fc.oneof({ weight: against, arbitrary: fc.constant({}) }, piece);

const leaf = one(
  ...[true, false, {}, { not: {} }, { type: 'object' }, { type: 'array' }, { type: 'string' }, { type: 'integer' }],
  ...[{ type: ['boolean', 'null'] }, { type: 'string', nullable: true }, { const: 'a' }, { const: true }],
  ...[{ enum: ['a', 'b', null] }, { enum: [{ a: 0 }, [], {}, -1] }, { type: 'string', minLength: 1 }],
);

/** Schemas of one dialect. Only a property or an item has a reference, or the root, so that none loops. */
function schemasOf(dialect) {
  const some = (item) => fc.array(item, { minLength: 1, maxLength: 3 });
  const byName = (item) => fc.dictionary(name, item, { minKeys: 1, maxKeys: 3 });
  const [leading, rest] = dialect.includes('2020') ? ['prefixItems', 'items'] : ['items', 'additionalItems'];
  const { schema } = fc.letrec((tie) => {
    const reference = one({ $ref: '#/definitions/value' }, { $ref: '#/definitions/part' });
    const inner = fc.oneof({ weight: 6, arbitrary: tie('schema') }, reference);
    const closing = fc.oneof(one(false, false, true), inner);
    const object = merged(
      perhaps(fc.constant({ type: 'object' })),
      keyword('properties', byName(inner)),
      perhaps(keyword('required', names)),
      perhaps(keyword('additionalProperties', closing), 2),
      perhaps(keyword('patternProperties', fc.dictionary(one('^x-', '^a.*', 'b$'), inner, { maxKeys: 1 })), 6),
    );
    const list = merged(
      perhaps(fc.constant({ type: 'array' })),
      fc.oneof(keyword('items', inner), merged(keyword(leading, some(inner)), perhaps(keyword(rest, closing)))),
      perhaps(fc.record({ minItems: fc.nat(2), maxItems: fc.nat(3) }, { requiredKeys: [] })),
      perhaps(keyword('contains', inner), 8),
    );
    const same = fc.oneof(tie('schema'), object, keyword('required', names));
    const applied = fc.oneof(
      ...['allOf', 'anyOf', 'oneOf'].map((key) => keyword(key, some(same))),
      merged(keyword('if', same), keyword('then', same), perhaps(keyword('else', same))),
      keyword('not', same),
      fc.oneof(
        keyword('dependencies', byName(fc.oneof(names, same))),
        keyword('dependentRequired', byName(names)),
        keyword('dependentSchemas', byName(same)),
        keyword('propertyNames', fc.oneof(leaf, keyword('enum', names))),
      ),
    );
    const unevaluated = fc.oneof(keyword('unevaluatedProperties', closing), keyword('unevaluatedItems', closing));
    const combined = merged(fc.oneof(fc.constant({}), object, list), applied, perhaps(unevaluated, 3));
    return { schema: fc.oneof({ maxDepth: 2, depthIdentifier: dialect }, leaf, object, list, combined, combined) };
  });
  return fc.tuple(schema, schema, fc.boolean()).map(([value, part, extendsPart]) => ({
    $schema: dialect,
    $ref: '#/definitions/value',
    definitions: { value: extendsPart ? { $ref: '#/definitions/part', allOf: [value] } : value, part },
  }));
}

export const randomSchema = fc
  .oneof(...Object.values(META_SCHEMAS).map(schemasOf))
  .map((schema) => JSON.parse(JSON.stringify(schema)));

/** A value that follows some of what a schema says, so that it has a fair chance of passing. */
export function valueNear(root, pick) {
  const near = (schemas, depth) => {
    const all = [...schemas];
    for (const schema of all) {
      const { $ref, allOf = [], anyOf = [], oneOf = [], dependentSchemas = {} } = schema;
      const applied = [$ref && root.definitions[$ref.split('/').at(-1)], ...allOf, pick(anyOf), pick(oneOf)];
      applied.push(...pick([[schema.if, schema.then], [schema.else]]), pick(Object.values(dependentSchemas)));
      all.push(...applied.filter(Boolean));
    }
    const each = (read) => all.flatMap((schema) => read(schema) ?? []);
    const shape = pick([...each((s) => (s.properties || s.required) && 'object'), ...each((s) => s.type)]);
    const listed = each((s) => s.enum ?? s.const);
    if (depth > 3 || pick([0, 0, 0, 0, 0, 0, 0, 0, 0, 1])) return pick([...LEAVES, [], {}, { c: 0 }]);
    if (listed.length > 0) return pick(listed);
    if (shape === 'object') {
      const optional = [...each((s) => Object.keys(s.properties ?? {})), pick(NAMES)].filter(() => pick([0, 1]));
      const partsFor = (key) => each((s) => own(s.properties, key) ?? s.additionalProperties);
      const keys = [...each((s) => s.required), ...optional];
      return Object.fromEntries(keys.map((key) => [key, near(partsFor(key), depth + 1)]));
    }
    if (shape !== 'array' && !all.some((s) => s.items || s.prefixItems)) return pick(LEAVES);
    const itemAt = (s, index) => (s.prefixItems ?? s.items)?.[index] ?? s.additionalItems ?? s.items;
    return Array.from({ length: pick([0, 1, 2, 3]) }, (_, index) =>
      near(
        each((s) => itemAt(s, index)),
        depth + 1,
      ),
    );
  };
  return near([root], 0);
}
