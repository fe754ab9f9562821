import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shapeOf } from '../../../scripts/features/site/parameters.ts';

const fieldsIn = ({ fields, alternatives }) => [
  ...fields.flatMap((field) => [field, ...fieldsIn(field)]),
  ...alternatives.flatMap(({ options }) => options.flatMap(fieldsIn)),
];
const rowsIn = (shape) => fieldsIn(shape).map(({ name, type, required }) => [name, type, required]);
const rows = (schema) => rowsIn(shapeOf(schema).shape);
const shapeOfField = (schema) => shapeOf({ properties: { a: schema } }).shape.fields[0];
const needing = (name) => ({ type: 'object', properties: { [name]: { type: 'string' } }, required: [name] });

test('nested objects and lists give dotted names', () => {
  const line = { type: 'object', properties: { amount: { type: ['number', 'null'] } }, required: ['amount'] };
  const properties = { lines: { type: 'array', items: line }, note: true };
  expect(rows({ type: 'object', properties, required: ['lines'] })).toEqual([
    ['lines', 'array of object', true],
    ['lines[].amount', 'number or null', true],
    ['note', '', false],
  ]);
});

test('references and combinations are followed', () => {
  const schema = {
    allOf: [{ $ref: '#/$defs/a%20b~1c' }, { required: ['mode'] }],
    $defs: {
      'a b/c': { properties: { mode: { description: 'How.', default: 'fast', anyOf: [{ $ref: '#/$defs/mode' }] } } },
      mode: { type: 'string', enum: ['fast', 'safe'] },
    },
  };
  expect(shapeOf(schema).shape.fields).toMatchObject([
    {
      name: 'mode',
      type: 'string',
      required: true,
      description: 'How.',
      default: '"fast"',
      choices: ['"fast"', '"safe"'],
    },
  ]);
});

test('each alternative has its own required fields, and null alone is no alternative', () => {
  const { fields, alternatives } = shapeOf({ oneOf: [needing('id'), needing('url')] }).shape;
  expect(fields).toEqual([]);
  expect(alternatives[0].options.map(rowsIn)).toEqual([[['id', 'string', true]], [['url', 'string', true]]]);
  expect(shapeOf({ anyOf: [needing('id'), { type: 'null' }] }).shape).toMatchObject({
    fields: [{ name: 'id', required: true }],
    alternatives: [],
  });
});

test('what every alternative requires is required, and so is what the schema around them requires', () => {
  const properties = { kind: {}, id: {}, url: {} };
  const { fields } = shapeOf({
    properties,
    anyOf: [{ required: ['kind', 'id'] }, { required: ['kind', 'url'] }],
  }).shape;
  expect(fields.map(({ required }) => required)).toEqual([true, false, false]);
  const around = shapeOf({ required: ['kind'], anyOf: [{ properties }, needing('id')] }).shape;
  expect(around.alternatives[0].options[0].fields[0]).toMatchObject({ name: 'kind', required: true });
});

test('values are listed as the only ones just when no alternative allows others', () => {
  const days = { type: 'string', enum: ['day', 'week'] };
  expect(shapeOfField({ anyOf: [days, { const: 'year' }] })).toMatchObject({
    choices: ['"day"', '"week"', '"year"'],
    alternatives: [],
  });
  for (const other of [{ type: 'string', pattern: '^[0-9]+$' }, { type: 'string' }, {}]) {
    const { choices, alternatives } = shapeOfField({ anyOf: [days, other] });
    expect([choices, alternatives[0].options.length]).toEqual([[], 2]);
  }
  expect(shapeOfField({ anyOf: [{ type: 'string' }, { type: 'number' }] })).toMatchObject({
    type: 'string or number',
    alternatives: [],
  });
});

test.each([
  ['nested lists', { type: 'array', items: { type: 'array', items: needing('id') } }, ['a[][].id']],
  ['a map', { additionalProperties: needing('id') }, ['a.*', 'a.*.id']],
  ['keys by pattern', { patternProperties: { '^x': needing('id') } }, ['a./^x/', 'a./^x/.id']],
  ['a tuple', { prefixItems: [{}, needing('id')] }, ['a[0]', 'a[1]', 'a[1].id']],
  ['an older tuple', { items: [needing('id')], additionalItems: needing('b') }, ['a[0]', 'a[0].id', 'a[]', 'a[].b']],
])('objects inside %s are shown', (_, schema, names) => {
  expect(fieldsIn(shapeOfField(schema)).map(({ name }) => name)).toEqual(names);
});

test('a definition is spelt out once, so a schema that refers to itself is whole', () => {
  const properties = { child: { $ref: '#' }, from: { $ref: '#/$defs/end' }, to: { $ref: '#/$defs/end' } };
  const { shape, isPartial } = shapeOf({ properties, $defs: { end: needing('id') } });
  expect(shape.fields.map(({ sameAs }) => sameAs)).toEqual(['', undefined, 'from']);
  expect(isPartial).toBe(false);
});

test('a vast schema is cut short and says so', () => {
  const properties = Object.fromEntries(Array.from({ length: 2001 }, (_, index) => [`p${index}`, {}]));
  expect(shapeOf({ properties })).toMatchObject({ shape: { fields: { length: 2000 } }, isPartial: true });
});

test('any JSON in a published catalog gives a bounded table', () => {
  const keyword = fc.constantFrom(
    ...'properties items allOf anyOf oneOf $ref required enum type constructor'.split(' '),
  );
  const leaf = fc.constantFrom('#', '#/items', '#/%', '#/constructor', 'array', 1, null, true);
  const { schema } = fc.letrec((tie) => ({
    schema: fc.dictionary(keyword, tie('value'), { maxKeys: 4 }),
    value: fc.oneof({ maxDepth: 5 }, leaf, tie('schema'), fc.array(tie('value'), { maxLength: 3 })),
  }));
  fc.assert(
    fc.property(schema, (value) => rows(value).length <= 2000),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['an anchor', '#day', { $anchor: 'day' }],
  ['an id', 'urn:example:day', { $id: 'urn:example:day' }],
  ['an escaped pointer', '#/$defs/a%20day', {}],
])('a reference by %s is followed', (_, $ref, name) => {
  const schema = { properties: { due: { $ref } }, $defs: { 'a day': { ...name, type: 'string' } } };
  expect(rows(schema)).toEqual([['due', 'string', false]]);
});
