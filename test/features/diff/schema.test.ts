import { describe, expect, test } from 'vitest';
import { DRAFT_07, schemaChanges, verdict } from './schema-changes.ts';

const string = { type: 'string' };
const number = { type: 'number' };
const integer = { type: 'integer' };
const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });
const closed = (properties, rest = {}) => object(properties, { additionalProperties: false, ...rest });
const array = (items, rest = {}) => ({ type: 'array', items, ...rest });
const tagged = (tag, properties = {}) => object({ kind: { const: tag }, ...properties }, { required: ['kind'] });
const needs = (name, schema = string) => object({ [name]: schema }, { required: [name] });

// The places where a schema can stand. An edit must get the same class in each.
const PLACES = {
  'a property': (schema) => object({ x: schema }),
  'a property named like a keyword': (schema) =>
    object({ required: object({ enum: object({ description: schema }) }) }),
  items: (schema) => object({ x: array(schema) }),
  'a tuple': (schema) => object({ x: { type: 'array', prefixItems: [string, schema] } }),
  'a map': (schema) => object({ x: { type: 'object', additionalProperties: schema } }),
  'a definition': (schema) => object({ x: { $ref: '#/$defs/a' } }, { $defs: { a: { $ref: '#/$defs/b' }, b: schema } }),
  'a recursive definition': (schema) =>
    object({ x: { $ref: '#/$defs/n' } }, { $defs: { n: object({ next: array({ $ref: '#/$defs/n' }), x: schema }) } }),
  'a nullable union': (schema) => object({ x: { anyOf: [object({ x: schema }), { type: 'null' }] } }),
  'a tagged union': (schema) => object({ x: { oneOf: [tagged('a'), tagged('b', { x: schema }), tagged('c')] } }),
  allOf: (schema) => ({ allOf: [object({ y: string }), object({ x: schema })] }),
};

// Each pair is a schema and one that accepts strictly less.
const NARROWINGS = {
  'a type list': [{ type: ['string', 'null'] }, string],
  'OpenAPI nullable': [{ ...string, nullable: true }, string],
  'number to integer': [number, integer],
  'anything to a type': [{}, string],
  'an enum value': [{ enum: ['a', 'b'] }, { enum: ['a'] }],
  'a new enum': [string, { ...string, enum: ['a'] }],
  'an enum to a const': [{ enum: [1, { a: 2 }] }, { const: { a: 2 } }],
  'a boolean to a const': [{ type: 'boolean' }, { const: true }],
  'a pattern': [string, { ...string, pattern: '^a' }],
  'a pattern over an enum': [{ enum: ['a', 'b'] }, { enum: ['a', 'b'], pattern: '^a' }],
  'a format': [string, { ...string, format: 'email' }],
  minLength: [
    { ...string, minLength: 1 },
    { ...string, minLength: 2 },
  ],
  maxLength: [string, { ...string, maxLength: 9 }],
  maximum: [
    { ...integer, maximum: 10 },
    { ...integer, maximum: 9 },
  ],
  'an exclusive minimum': [
    { ...number, minimum: 0 },
    { ...number, exclusiveMinimum: 0 },
  ],
  'an exclusive maximum': [
    { ...integer, maximum: 5 },
    { ...integer, exclusiveMaximum: 5 },
  ],
  multipleOf: [
    { ...integer, multipleOf: 2 },
    { ...integer, multipleOf: 4 },
  ],
  minItems: [array(string), array(string, { minItems: 1 })],
  uniqueItems: [array(string), array(string, { uniqueItems: true })],
  'a closed tuple': [{ type: 'array', prefixItems: [string] }, array(false, { prefixItems: [string] })],
  contains: [array(number), array(number, { contains: integer })],
  required: [object({ a: string }), needs('a')],
  dependentRequired: [
    object({ a: string, b: string }),
    object({ a: string, b: string }, { dependentRequired: { a: ['b'] } }),
  ],
  'a closed object': [object({ a: string }), closed({ a: string })],
  unevaluatedProperties: [object({ a: string }), object({ a: string }, { unevaluatedProperties: false })],
  'typed extra properties': [object({}), object({}, { additionalProperties: string })],
  'a property of a closed object': [closed({ a: string, b: string }), closed({ a: string })],
  'a declared key of a map': [
    object({}, { additionalProperties: number }),
    object({ a: integer }, { additionalProperties: number }),
  ],
  patternProperties: [
    closed({}, { patternProperties: { '^x': number } }),
    closed({}, { patternProperties: { '^x': integer } }),
  ],
  propertyNames: [object({}), object({}, { propertyNames: { maxLength: 3 } })],
  'a branch of anyOf': [{ anyOf: [string, number] }, { anyOf: [string] }],
  'a branch of a tagged union': [
    { oneOf: [tagged('a'), tagged('b'), tagged('c')] },
    { oneOf: [tagged('a'), tagged('c')] },
  ],
  'one of three overlapping branches': [
    { anyOf: [needs('a'), needs('b'), needs('c')] },
    { anyOf: [needs('a'), needs('c')] },
  ],
  'inside an overlapping branch': [
    { anyOf: [needs('a', number), needs('b')] },
    { anyOf: [needs('a', integer), needs('b')] },
  ],
  'anyOf to an overlapping oneOf': [{ anyOf: [number, integer] }, { oneOf: [number, integer] }],
  'a member of allOf': [{ allOf: [string] }, { allOf: [string, { minLength: 1 }] }],
  not: [string, { ...string, not: { const: 'root' } }],
};

describe.each(Object.entries(NARROWINGS))('%s', (_, [wide, narrow]) => {
  const everywhere = (classify) => Object.fromEntries(Object.entries(PLACES).map(([name, at]) => [name, classify(at)]));

  test('breaks an input when narrowed, and adds to it when widened', () => {
    expect(everywhere((at) => verdict(at(wide), at(narrow)))).toEqual(everywhere(() => 'breaking'));
    const widened = everywhere((at) => verdict(at(narrow), at(wide)));
    // A property that is no longer declared is still accepted, but may no longer do anything.
    expect(widened).toEqual(everywhere(() => (_ === 'a declared key of a map' ? 'review' : 'additive')));
  });

  test('breaks an output when widened, and not when narrowed', () => {
    expect(everywhere((at) => verdict(at(narrow), at(wide), 'output'))).toEqual(everywhere(() => 'breaking'));
    expect(Object.values(everywhere((at) => verdict(at(wide), at(narrow), 'output')))).not.toContain('breaking');
  });
});

test.each(Object.entries(PLACES))('a new optional property in %s is additive', (_, at) => {
  for (const shape of [object, closed]) {
    const added = { b: { ...integer, description: 'How many.' } };
    expect(verdict(at(shape({ a: string })), at(shape({ a: string, ...added })))).toBe('additive');
  }
  expect(verdict(at(object({ a: string })), at(object({ a: string, b: string })), 'output')).toBe('additive');
});

test.each([
  ['a type list and a union', { type: ['string', 'null'] }, { anyOf: [{ type: 'null' }, string] }],
  ['a const and an enum', { const: 'a' }, { ...string, enum: ['a'] }],
  ['an enum and a union of consts', { enum: ['a', 'b'] }, { oneOf: [{ const: 'a' }, { const: 'b' }] }],
  ['a boolean and its values', { type: 'boolean' }, { enum: [true, false] }],
  ['a run of integers and its values', { ...integer, minimum: 1, maximum: 3 }, { enum: [1, 2, 3] }],
  ['integer bounds of either kind', { ...integer, exclusiveMinimum: 0 }, { ...integer, minimum: 1 }],
  ['a bound that says nothing', string, { ...string, minLength: 0, maximum: 3 }],
  [
    'allOf and its merge',
    { allOf: [needs('a'), object({ b: number })] },
    object({ a: string, b: number }, { required: ['a'] }),
  ],
  ['anyOf and oneOf with tags', { anyOf: [tagged('a'), tagged('b')] }, { oneOf: [tagged('a'), tagged('b')] }],
])('%s are the same', (_, one, other) => {
  expect(verdict(object({ x: one }), object({ x: other }))).toBe('cosmetic');
  expect(verdict(object({ x: other }), object({ x: one }))).toBe('cosmetic');
});

test('the two dialects are read each by its own rules', () => {
  const name = { ...string, description: 'A name.' };
  const old = (last) =>
    object(
      { x: array([{ $ref: '#/definitions/name' }, last], { additionalItems: false }) },
      { $schema: DRAFT_07, definitions: { name } },
    );
  const now = object({ x: array(false, { prefixItems: [name, number] }) });
  expect(verdict(old(number), now)).toBe('cosmetic');
  expect(schemaChanges(old(number), old(integer))).toEqual(['breaking: input.x[1] no longer accepts fractions']);
  // draft-07 has no prefixItems, so there it restricts nothing.
  const ignored = object({ x: { type: 'array', prefixItems: [string] } });
  expect(verdict({ ...ignored, $schema: DRAFT_07 }, ignored)).toBe('breaking');
});

test('a recursive schema equals itself unrolled, and a change in mutual recursion is found', () => {
  const list = object({ next: { $ref: '#' }, value: string });
  expect(verdict(list, object({ next: list, value: string }))).toBe('cosmetic');
  const pair = (leaf) => ({
    $ref: '#/$defs/a',
    $defs: { a: object({ b: { $ref: '#/$defs/b' } }), b: object({ a: { $ref: '#/$defs/a' }, leaf }) },
  });
  expect(schemaChanges(pair(number), pair(integer))).toContain('breaking: input.b.leaf no longer accepts fractions');
});

test('reordering a union is a change when a reference points into it', () => {
  const schema = (anyOf) => object({ x: { anyOf }, y: { $ref: '#/properties/x/anyOf/0' } });
  expect(verdict(schema([string, number]), schema([number, string]))).toBe('breaking');
});

test('messages name the place and the reason', () => {
  const before = closed({ mode: { enum: ['a', 'b', 'c'] }, size: number, old: string, 'a b': string, id: string });
  const after = closed(
    {
      mode: { enum: ['a'] },
      size: string,
      'a b': { ...string, maxLength: 5 },
      id: string,
      token: string,
      page: integer,
    },
    { required: ['token'] },
  );
  expect(schemaChanges(before, after)).toEqual([
    'breaking: input.old was removed',
    'breaking: input now requires "token"',
    'breaking: input.mode no longer accepts "b" and "c"',
    'breaking: input.size no longer accepts numbers',
    'breaking: input["a b"] must now meet maxLength 5',
    'additive: input.page is new',
  ]);
  expect(schemaChanges(needs('id'), object({}), 'output')).toContain('breaking: output.id was removed');
  expect(schemaChanges(needs('id'), object({ id: string }), 'output')).toEqual(['breaking: output may now lack "id"']);
});

test.each([
  ['a description', { ...string, description: 'A.' }, { ...string, description: 'B.' }, 'review'],
  ['a default', { ...integer, default: 1 }, { ...integer, default: 2 }, 'review'],
  ['an unknown keyword', string, { ...string, 'x-mcp-header': 'Region' }, 'review'],
  ['a title', string, { ...string, title: 'Name' }, 'cosmetic'],
  ['a replaced pattern', { ...string, pattern: '^a' }, { ...string, pattern: '^ab' }, 'breaking'],
  [
    'a condition',
    object({ a: string }),
    JSON.parse(
      '{"type":"object","properties":{"a":{"type":"string"}},"if":{"required":["a"]},"then":{"required":["b"]}}',
    ),
    'review',
  ],
  [
    'a union split in two',
    { ...number },
    {
      anyOf: [
        { ...number, maximum: 0 },
        { ...number, minimum: 0 },
      ],
    },
    'review',
  ],
  ['a dangling reference', string, { $ref: '#/nowhere' }, 'review'],
  ['a reference loop', string, { $ref: '#/properties/x' }, 'review'],
  ['a dynamic reference', string, { $dynamicRef: '#node' }, 'review'],
  ['a pattern that never ends', { const: `${'a'.repeat(60)}!` }, { ...string, pattern: '^(a+)+$' }, 'review'],
  [
    'a union too large to expand',
    { allOf: Array.from({ length: 30 }, (_, n) => ({ anyOf: [needs(`a${n}`), needs(`b${n}`)] })) },
    needs('z'),
    'review',
  ],
  [
    'a property called __proto__',
    JSON.parse('{"properties":{"__proto__":{"type":"number"}}}'),
    JSON.parse('{"properties":{"__proto__":{"type":"integer"}}}'),
    'breaking',
  ],
])('%s', (_, before, after, expected) => {
  expect(verdict(object({ x: before }), object({ x: after }))).toBe(expected);
});

test('definitions that double at every level, or form a very long chain, end', () => {
  const chain = (length, names, leaf) => {
    const link = (n) => ({ $ref: `#/$defs/d${n}` });
    const linksTo = (n) => object(Object.fromEntries(names.map((name) => [name, link(n)])));
    const $defs = Object.fromEntries(Array.from({ length }, (_, n) => [`d${n}`, linksTo(n + 1)]));
    return { ...link(0), $defs: { ...$defs, [`d${length}`]: leaf } };
  };
  expect(verdict(chain(40, ['a', 'b'], number), chain(40, ['a', 'b'], integer))).toBe('breaking');
  expect(verdict(chain(10_000, ['a'], number), chain(10_000, ['a'], integer))).toBe('review');
});

test('a schema that contradicts itself proves nothing', () => {
  const impossible = closed({ a: string }, { required: ['b'] });
  expect(verdict(impossible, needs('c'))).toBe('review');
  expect(verdict(needs('c'), impossible, 'output')).toBe('review');
});
