import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { walkSchema } from '../../../scripts/model/json-schema/walk.ts';
import { caseCount } from '../../support/case-count.ts';
import { DRAFT_07, verdict } from './schema-changes.ts';

const RUNS = { seed: Number(process.env.DIFF_SEED ?? 5), numRuns: caseCount(60, 600) };

// Few names and numbers, so that random values often meet random schemas.
const SCALARS = [null, true, false, -1, 0, 0.5, 1, 1.5, 2, 3, 4, '', 'a', 'b', 'ab', 'abc'];
const small = fc.integer({ min: 0, max: 3 });
const scalar = fc.constantFrom(...SCALARS);
const TYPES = ['null', 'boolean', 'integer', 'number', 'string', 'array', 'object'];
const keyword = (name, values) => values.map((value) => ({ [name]: value }));
const restriction = fc.oneof(
  keyword('type', fc.oneof(fc.constantFrom(...TYPES), fc.subarray(TYPES, { minLength: 1 }))),
  keyword('enum', fc.subarray([...SCALARS, [], { a: 1 }], { minLength: 1, maxLength: 4 })),
  keyword('const', scalar),
  keyword('pattern', fc.constantFrom('^a', 'b$')),
  keyword('multipleOf', fc.constantFrom(0.5, 1, 2)),
  keyword('uniqueItems', fc.boolean()),
  keyword('required', fc.subarray(['a', 'b'])),
  keyword('dependencies', fc.constantFrom({ a: ['b'] }, { b: ['a'] })),
  keyword('propertyNames', fc.constantFrom({ pattern: '^a' }, { maxLength: 1 })),
  ...['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'].map((name) =>
    keyword(name, fc.constantFrom(0, 0.5, 1, 2)),
  ),
  ...['Length', 'Items', 'Properties'].flatMap((size) => [keyword(`min${size}`, small), keyword(`max${size}`, small)]),
);
const merged = (parts) => Object.assign({}, ...parts);
const leaf = fc.array(restriction, { maxLength: 2 }).map(merged);

function schemas(isDraft07) {
  const [tuple, rest] = isDraft07 ? ['items', 'additionalItems'] : ['prefixItems', 'items'];
  const at = (depth) => {
    if (depth === 0) return leaf;
    const inner = at(depth - 1);
    const member = fc.oneof(
      { weight: 6, arbitrary: inner },
      fc.boolean(),
      fc.constantFrom({ $ref: '#' }, { $ref: '#/definitions/d' }),
    );
    const list = fc.array(inner, { minLength: 1, maxLength: 3 });
    const structure = fc.oneof(
      {
        weight: 3,
        arbitrary: fc.record(
          { properties: fc.record({ a: member, b: member }), additionalProperties: member },
          { requiredKeys: ['properties'] },
        ),
      },
      fc.record({ patternProperties: fc.record({ '^[az]': member }), additionalProperties: member }),
      keyword('items', member),
      fc.record({ [tuple]: list, [rest]: member }, { requiredKeys: [tuple] }),
      ...['anyOf', 'anyOf', 'oneOf', 'oneOf', 'allOf'].map((name) => keyword(name, list)),
      keyword('not', inner),
      keyword('contains', inner),
      fc.tuple(inner, inner).map(([condition, result]) =>
        Object.fromEntries([
          ['if', condition],
          ['then', result],
        ]),
      ),
    );
    return fc.oneof(leaf, { weight: 3, arbitrary: fc.tuple(leaf, structure).map(merged) });
  };
  return fc.tuple(at(2), at(1)).map(([a, d]) =>
    JSON.parse(
      JSON.stringify({
        ...(isDraft07 && { $schema: DRAFT_07 }),
        type: 'object',
        properties: { a, b: {} },
        definitions: { d },
      }),
    ),
  );
}

const edit = fc.record({ place: fc.nat(), action: fc.nat(6), pick: fc.nat(), other: leaf });

/** Applies edits that never declare a property which the values below have. */
function edited(schema, edits) {
  const copy = structuredClone(schema);
  for (const { place, action, pick, other } of edits) {
    const parts = [];
    walkSchema(copy, (part, path) => path.length > 0 && !path.includes('propertyNames') && parts.push(part));
    const part = parts[place % parts.length];
    const keys = Object.keys(part);
    const branches = part.anyOf ?? part.oneOf ?? part.allOf;
    if (action === 0) delete part[keys[pick % keys.length]];
    else if (action === 1 && branches) branches.push(structuredClone(other));
    else if (action === 2 && branches?.length > 1) branches.splice(pick % branches.length, 1);
    else if (action === 3) part.properties = { ...part.properties, fresh: structuredClone(other) };
    else if (action === 4) {
      const moved = { ...part };
      for (const key of keys) delete part[key];
      part[pick % 2 ? 'anyOf' : 'oneOf'] = [moved, structuredClone(other)];
    } else Object.assign(part, structuredClone(other));
  }
  return copy;
}

const containers = (member) =>
  fc.oneof(
    fc.array(member, { maxLength: 3 }),
    fc.record({ a: member, b: member, z: member, other: member }, { requiredKeys: [] }),
  );
const nested = containers(fc.oneof(scalar, scalar, containers(scalar)));
const VALUES = [
  {},
  ...[...SCALARS, ...fc.sample(nested, { seed: 1, numRuns: 800 })].map((a) => ({ a })),
  ...SCALARS.map((b) => ({ b })),
].map((value) => JSON.parse(JSON.stringify(value)));

function compile(schema) {
  const options = { strict: false, meta: false, validateSchema: false, code: { optimize: false } };
  return new (schema.$schema ? Ajv : Ajv2020)(options).compile(schema);
}

const anySchema = fc.oneof(schemas(true), schemas(false));

test.each(['input', 'output'])('an %s change that is called harmless loses no value, according to Ajv', (role) => {
  const seen = { none: 0, cosmetic: 0, additive: 0, review: 0, breaking: 0 };
  const property = fc.property(anySchema, fc.array(edit, { minLength: 1, maxLength: 2 }), (before, edits) => {
    const after = edited(before, edits);
    const called = verdict(before, after, role);
    seen[called]++;
    if (called === 'breaking' || called === 'review') return;
    const [had, has] = (role === 'input' ? [before, after] : [after, before]).map(compile);
    const lost = VALUES.find((value) => had(value) && !has(value));
    if (lost) throw new Error(JSON.stringify({ called, before, after, lost }));
  });
  fc.assert(property, RUNS);
  // Calling everything "review" would be sound too.
  expect(seen.additive).toBeGreaterThan(RUNS.numRuns / 10);
  expect(seen.review).toBeLessThan(RUNS.numRuns / 5);
});

test('reordering keys, unions, enums, types and required names is no change', () => {
  const SETS = ['anyOf', 'oneOf', 'allOf', 'enum', 'type', 'required'];
  const reversed = (value, key) => {
    if (Array.isArray(value)) return (SETS.includes(key) ? value.toReversed() : value).map((item) => reversed(item));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value)
        .reverse()
        .map(([name, child]) => [name, reversed(child, name)]),
    );
  };
  fc.assert(
    fc.property(anySchema, (schema) => verdict(schema, reversed(schema)) === 'none'),
    RUNS,
  );
});
