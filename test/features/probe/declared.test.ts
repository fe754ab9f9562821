import { expect, test } from 'vitest';
import { declarationMismatches } from '../../../scripts/features/probe/declared.ts';
import { probe, scripted, server } from '../../support/probe.ts';
import { makeRegistry } from '../../support/registry.ts';

const object = (properties, required = []) => ({ type: 'object', properties, required });
const TEXT = { type: 'string' };
const COUNT = { type: 'integer' };

test.each([
  [
    'the same, in other words',
    object({ a: TEXT }),
    { ...object({ a: { $ref: '#/$defs/a' } }), $defs: { a: TEXT } },
    [],
  ],
  ['an optional argument left out', object({ a: TEXT }), object({ a: TEXT, b: COUNT }), []],
  ['a limit left out', object({ a: TEXT }), object({ a: { ...TEXT, minLength: 3, pattern: '^x' } }), []],
  ['null left out', object({ a: TEXT }), object({ a: { anyOf: [TEXT, { type: 'null' }] } }), []],
  ['a server that takes any object', object({ a: TEXT }, ['a']), { type: 'object' }, []],
  [
    'another type',
    object({ a: TEXT }),
    object({ a: COUNT }),
    ['post refuses strings for a, which its declared schema allows'],
  ],
  [
    'another type of item, behind a reference',
    object({ rows: { type: 'array', items: object({ id: TEXT }) } }),
    { ...object({ rows: { type: 'array', items: { $ref: '#/$defs/row' } } }), $defs: { row: object({ id: COUNT }) } },
    ['post refuses strings for rows[].id, which its declared schema allows'],
  ],
  [
    'a choice that is gone',
    object({ a: { enum: ['up', 'down'] } }),
    object({ a: { enum: ['up'] } }),
    ['post refuses "down" for a, which its declared schema allows'],
  ],
  [
    'a nested argument that is required',
    object({ filter: object({ kind: TEXT }) }),
    object({ filter: object({ kind: TEXT }, ['kind']) }),
    ['post requires filter.kind, which its declared schema does not'],
  ],
  [
    'an argument that is not required',
    object({ a: TEXT }, ['a']),
    object({ a: TEXT }),
    ['post does not require a, which its declared schema does'],
  ],
])('a declared input schema: %s', (_, declared, live, expected) => {
  const mismatches = declarationMismatches(
    [{ name: 'post', input_schema: declared }],
    [{ name: 'post', inputSchema: live }],
  );
  expect(mismatches).toEqual(expected);
});

test.each([
  ['a part of the result', object({ a: TEXT }), object({ a: TEXT, b: COUNT }, ['a', 'b']), []],
  ['a server that returns any object', object({ a: TEXT }, ['a']), { type: 'object' }, []],
  ['a server that lists none', object({ a: TEXT }, ['a']), undefined, []],
  [
    'a field that may be absent',
    object({ a: TEXT }, ['a']),
    object({ a: TEXT }),
    ['post may return no a, which its declared schema requires'],
  ],
  [
    'a field that may be null',
    object({ a: TEXT }),
    object({ a: { type: ['string', 'null'] } }),
    ['post may return null for a, which its declared schema rules out'],
  ],
])('a declared output schema: %s', (_, declared, live, expected) => {
  const listed = [{ name: 'post', inputSchema: { type: 'object' }, outputSchema: live }];
  expect(declarationMismatches([{ name: 'post', output_schema: declared }], listed)).toEqual(expected);
});

test('a declared output schema that the live server contradicts is drift', async () => {
  const tools = [{ name: 'post', inputSchema: { type: 'object' }, outputSchema: object({ id: COUNT }) }];
  const declares = { tools: { post: { description: 'Posts.', output_schema: 'schemas/posted.json' } } };
  const root = makeRegistry(
    { ledger: server(scripted({ tools }), declares) },
    { 'schemas/posted.json': object({ id: TEXT }) },
  );
  expect(await probe(root, ['ledger'])).toMatchObject({
    code: 1,
    results: [{ verdict: 'drift', detail: 'post may return integers for id, which its declared schema rules out' }],
  });
});
