import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parametersOf } from '../../../scripts/features/site/parameters.ts';

const rows = (schema) => parametersOf(schema).parameters.map(({ name, type, required }) => [name, type, required]);

test('nested objects and lists give dotted names', () => {
  const line = { type: 'object', properties: { amount: { type: ['number', 'null'] } }, required: ['amount'] };
  const properties = { lines: { type: 'array', items: line }, note: true };
  expect(rows({ type: 'object', properties, required: ['lines'] })).toEqual([
    ['lines', 'array of object', true],
    ['lines[].amount', 'number or null', true],
    ['note', 'any', false],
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
  expect(parametersOf(schema).parameters).toEqual([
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

test('what only one alternative requires is optional, unless the other is null', () => {
  const needing = (name) => ({ type: 'object', properties: { [name]: { type: 'string' } }, required: [name] });
  expect(rows({ oneOf: [needing('id'), needing('url')] })).toEqual([
    ['id', 'string', false],
    ['url', 'string', false],
  ]);
  expect(rows({ anyOf: [needing('id'), { type: 'null' }] })).toEqual([['id', 'string', true]]);
});

test('a schema that refers to itself is cut short, keeps its outer fields and says so', () => {
  const names = Array.from({ length: 50 }, (_, index) => `p${index}`);
  const { parameters, isPartial } = parametersOf({
    properties: Object.fromEntries(names.map((name) => [name, { $ref: '#' }])),
  });
  expect(parameters).toHaveLength(200);
  expect(parameters.map(({ name }) => name)).toEqual(expect.arrayContaining(names));
  expect(isPartial).toBe(true);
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
    fc.property(schema, (value) => parametersOf(value).parameters.length <= 200),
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
