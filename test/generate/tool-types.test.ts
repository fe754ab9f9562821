import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderToolTypes } from '../../scripts/generate/tool-types.ts';
import { scratch, writeTree } from '../support/registry.ts';
import { typeErrors } from '../support/typescript.ts';

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });

/** Compiles the types of these schemas, by tool id, together with a program that uses them. */
async function compile(schemas, program = '') {
  const tools = Object.entries(schemas).map(([id, schema]) => ({
    id,
    description: 'Ends */ early\u2028@ts-nocheck',
    input_schema: schema,
    output_schema: null,
  }));
  const types = await renderToolTypes({ domains: [], servers: [{ id: 'class' }], tools });
  const files = {
    'tools.ts': types,
    'use.ts': `import type { ServerId, ToolInput, ToolOutput } from './tools.ts';\n${program}`,
  };
  return { types, errors: typeErrors(writeTree(scratch(), files), 'use.ts') };
}

test('any id gives a type of its own', async () => {
  const ids = [
    'class',
    'tool',
    '3d.print',
    'a.b_c',
    'a.b-c',
    'a_b.c',
    'A.B.C',
    '台帳.読む',
    '台帳.書く',
    'quote"\\',
    '__proto__',
    '$&',
    'record',
  ];
  const schemas = Object.fromEntries(
    ids.map((id, index) => [id, object({ n: { const: index } }, { required: ['n'] })]),
  );
  const program = ids
    .map((id, index) => `export const v${index}: ToolInput<${JSON.stringify(id)}> = { n: ${index} };`)
    .join('\n');
  expect((await compile(schemas, `${program}\nexport const id: ServerId = 'class';`)).errors).toBe('');
});

test('types accept what the schema accepts, and refuse what it refuses', async () => {
  const cases = [
    [{ type: ['string', 'null'] }, ['"a"', 'null'], ['1']],
    [{ enum: ['a', 1, null, '*/'] }, ['"a"', '1', '"*/"'], ['"b"']],
    [{ type: 'array', items: { anyOf: [{ type: 'string' }, { type: 'integer' }] } }, ['["a", 1]'], ['"a"', '[true]']],
    [
      { type: 'array', prefixItems: [{ type: 'string' }, { type: 'number' }], items: false, minItems: 2 },
      ['["a", 1]'],
      ['[1, "a"]', '["a", 1, 2]'],
    ],
    [
      { type: 'array', items: [{ type: 'string' }], additionalItems: { type: 'number' } },
      ['[]', '["a", 1, 2]'],
      ['[1]'],
    ],
    [{ type: 'array', items: { type: 'string' }, minItems: 5000, maxItems: 9000 }, [], ['[1]']],
    [{ type: 'object', additionalProperties: { type: 'number' } }, ['{ a: 1 }'], ['{ a: "x" }']],
    [
      object({ a: { type: 'string' } }, { additionalProperties: { type: 'number' } }),
      ['{ a: "x", b: 1 }'],
      ['{ a: 1 }'],
    ],
    [object({ 'a-b': true, no: false }, { required: ['a-b'] }), ['{ "a-b": 1 }'], ['{}', '{ "a-b": 1, no: 1 }']],
    [
      {
        allOf: [
          object({ a: { type: 'string' } }, { required: ['a'] }),
          { oneOf: [object({ b: { const: 1 } }), object({ b: { const: 2 } })] },
        ],
      },
      ['{ a: "x", b: 2 }'],
      ['{ b: 1 }', '{ a: "x", b: 3 }'],
    ],
    [{ $ref: '#tree' }, ['{ children: [{ children: [] }] }'], ['{ children: [1] }']],
    [{ $ref: '#' }, [], ['1']],
    [{ prefixItems: [{ type: 'string' }], items: false, anyOf: [{ const: ['a'] }] }, ['["a"]'], ['[]']],
  ];
  const $defs = {
    node: {
      $anchor: 'tree',
      title: 'Record',
      ...object({ children: { type: 'array', items: { $ref: '#/$defs/node' } } }),
    },
  };
  const schemas = Object.fromEntries(
    cases.map(([value], index) => [`t${index}`, object({ value }, { required: ['value'], $defs })]),
  );
  const program = cases.flatMap(([, good, bad], index) =>
    [...good, ...bad].map(
      (value, count) =>
        `${count < good.length ? '' : '// @ts-expect-error\n'}export const v${index}_${count}: ToolInput<'t${index}'> = { value: ${value} };`,
    ),
  );
  expect((await compile(schemas, program.join('\n'))).errors).toBe('');
});

test("a schema's text never becomes code, and nothing that it names is read", async () => {
  const attack = '*/ export const stolen = 1; /*';
  const properties = {
    a: { tsType: 'string; stolen: 1', description: attack, title: attack },
    b: { enum: [1], tsEnumNames: ['stolen = 1'] },
    c: { $ref: '/etc/passwd' },
    d: { $ref: 'https://example.com/a.json' },
    e: { const: { $ref: '/etc/passwd' }, default: { $ref: '#/gone' } },
    loop: { $ref: '#/properties/loop' },
    '[k: string]': { type: 'string' },
    '"]: 1; stolen': { type: 'number' },
  };
  const program =
    "// @ts-expect-error\nimport { stolen } from './tools.ts';\n// @ts-expect-error\nexport type T = ToolInput<'t'>['stolen'];";
  expect((await compile({ t: object(properties, { description: attack }) }, program)).errors).toBe('');
});

test('types compile for random schemas', async () => {
  const name = fc.constantFrom(
    'a',
    'b c',
    '1',
    'class',
    'type',
    'items',
    '$ref',
    'properties',
    'tsType',
    'constructor',
    '__proto__',
    'toString',
    '',
    '{',
  );
  const { schema } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(
        true,
        false,
        {},
        { type: 'string' },
        { type: 'null' },
        { enum: [] },
        { const: [{}] },
        { $ref: '#' },
        { $ref: '#/$defs/part' },
      ),
      fc.record(
        {
          type: fc.constantFrom('object', 'array', ['object', 'array', 'null']),
          description: fc.constantFrom('', 'a\n\n*/ b {', '/**/'),
          properties: fc.dictionary(name, tie('schema'), { maxKeys: 3 }),
          required: fc.uniqueArray(name, { maxLength: 3 }),
          additionalProperties: tie('schema'),
          items: tie('schema'),
          prefixItems: fc.array(tie('schema'), { maxLength: 2 }),
          anyOf: fc.array(tie('schema'), { minLength: 1, maxLength: 2 }),
          allOf: fc.array(tie('schema'), { minLength: 1, maxLength: 2 }),
        },
        { requiredKeys: [] },
      ),
    ),
  }));
  const samples = fc.sample(fc.tuple(schema, schema), { seed: 20260131, numRuns: 150 });
  const schemas = samples.map(([value, part], index) => [
    `t${index}`,
    JSON.parse(JSON.stringify({ allOf: [value], $defs: { part } })),
  ]);
  expect((await compile(Object.fromEntries(schemas))).errors).toBe('');
});
