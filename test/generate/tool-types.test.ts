import { expect, test } from 'vitest';
import { renderToolTypes } from '../../scripts/generate/tool-types.ts';
import { scratch, writeTree } from '../support/registry.ts';
import { typeErrors } from '../support/typescript.ts';

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const closed = (properties, required = []) => object(properties, { required, additionalProperties: false });
const [text, number] = [{ type: 'string' }, { type: 'number' }];
const DIGITS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const when = (k, more) => ({
  if: { properties: { k: { const: k } }, required: ['k'] },
  // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
  then: { properties: { [`p${k}`]: text }, required: [`p${k}`] },
  ...more,
});

/** Compiles the types of these schemas, by tool id, together with a program that uses them. */
function compile(schemas, program = '') {
  const tools = Object.entries(schemas).map(([id, schema]) => ({
    id,
    description: 'Ends */ early\u2028@ts-nocheck',
    input_schema: schema,
    output_schema: null,
  }));
  const types = renderToolTypes({ domains: [], servers: [{ id: 'class' }], tools });
  const files = {
    'tools.ts': types,
    'use.ts': `import type { ServerId, ToolInput, ToolOutput } from './tools.ts';\n${program}`,
  };
  return { types, errors: typeErrors(writeTree(scratch(), files), 'use.ts') };
}

test('any id gives a type of its own', () => {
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
  expect(compile(schemas, `${program}\nexport const id: ServerId = 'class';`).errors).toBe('');
});

test('types accept what the schema accepts, and refuse what it refuses', () => {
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
    [{ type: 'integer', nullable: true }, ['null', '1'], ['"a"']],
    [{ properties: { a: text }, items: text }, ['1', 'null', '["a"]', '{ a: "x" }'], ['{ a: 1 }', '{ b: 1 }']],
    [object({ a: text, toString: text, valueOf: number }), ['{ a: "x" }', '{ toString: "x" }'], ['{ valueOf: "x" }']],
    [{ type: 'object', required: ['a'] }, ['{ a: 1, b: 2 }'], ['{ b: 2 }']],
    [{ allOf: [{ $ref: '#tree' }, { required: ['children'] }] }, ['{ children: [] }'], ['{}']],
    [{ type: 'object', $ref: '#tree' }, ['{}'], ['{ chlidren: [] }']],
    [{ type: 'object', additionalProperties: { not: {} } }, ['{}'], ['{ a: 1 }']],
    [{ allOf: [closed({ a: text }), object({ b: text })] }, ['{ a: "x" }'], ['{ b: "x" }']],
    [
      { oneOf: [closed({ a: text }, ['a']), closed({ b: text }, ['b']), { type: 'null' }] },
      ['{ a: "x" }', '{ b: "x" }', 'null'],
      ['{}', '{ a: "x", b: "x" }', '{ a: "x", c: 1 }'],
    ],
    [
      { anyOf: [object({ k: { const: 1 }, a: text }), object({ k: { const: 2 }, b: text })] },
      ['{ k: 1, b: 7 }'],
      ['{ k: 2, b: 7 }', '{ k: 1, c: 7 }'],
    ],
    [
      object(
        { a: text, b: text },
        { anyOf: [{ required: ['a'] }, { required: ['b'] }], not: { required: ['a', 'b'] } },
      ),
      ['{ a: "x" }', '{ b: "x" }'],
      ['{}', '{ a: "x", b: "x" }', '{ a: "x", c: 1 }'],
    ],
    [
      object({ k: { enum: [0, 1] } }, when(0, { else: { properties: { other: number } } })),
      ['{ k: 0, p0: "x" }', '{ k: 1 }', '{ k: 1, other: 1 }'],
      ['{ k: 0 }', '{ k: 0, p0: 1 }', '{ k: 1, other: "x" }', '{ k: 1, zz: 1 }'],
    ],
    [
      object({ k: { enum: DIGITS } }, { required: ['k'], allOf: DIGITS.map((digit) => when(digit)) }),
      ['{ k: 0, p0: "x" }', '{ k: 9, p9: "x" }'],
      ['{ k: 9, p0: "x" }', '{ k: 5, p5: "x", zz: 1 }'],
    ],
    [
      object({ a: text }, { dependentRequired: { a: ['b'] }, dependentSchemas: { c: object({ d: number }) } }),
      ['{}', '{ a: "x", b: 1 }', '{ c: 1, d: 1 }', '{ d: "x" }'],
      ['{ a: "x" }', '{ c: 1, d: "x" }'],
    ],
    [
      { oneOf: ['a', 'b'].map((name) => object({ [name]: text }, { required: [name] })), unevaluatedProperties: false },
      ['{ a: "x" }'],
      ['{ a: "x", b: 1 }'],
    ],
    [
      { anyOf: [object({ a: text }), object({ b: text })], unevaluatedProperties: false },
      ['{ a: "x", b: "x" }'],
      ['{ c: 1 }'],
    ],
    [object({ a: text }, { unevaluatedProperties: number }), ['{ a: "x", b: 1 }'], ['{ b: true }']],
    [{ type: 'array', allOf: [{ prefixItems: [text] }], unevaluatedItems: false }, ['["a"]'], ['["a", 1]']],
    [
      { type: 'array', prefixItems: [text, text], minItems: 2, maxItems: 2 },
      ['["a", "b"]'],
      ['["a"]', '["a", "b", 1]'],
    ],
    [
      { type: 'array', items: object({ a: text }), contains: { required: ['b'] } },
      ['[{ a: "x", b: 1 }]'],
      ['[{ a: 1 }]'],
    ],
    [
      { ...closed({ a: text }), patternProperties: { '^x-': number } },
      ['{ a: "x", "x-y": 1 }'],
      ['{ b: 1 }', '{ "x-y": "x" }'],
    ],
    [
      { type: 'object', propertyNames: { enum: ['a', 'b'] }, additionalProperties: number, required: ['a'] },
      ['{ a: 1, b: 2 }'],
      ['{ b: 2 }', '{ a: 1, c: 2 }', '{ a: "x" }'],
    ],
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
  expect(compile(schemas, program.join('\n')).errors).toBe('');
});

test("a schema's text never becomes code, and nothing that it names is read", () => {
  const attack = '*/ export const stolen = 1; /*';
  const properties = {
    a: { tsType: 'string; stolen: 1', description: attack, title: attack },
    b: { enum: [1], tsEnumNames: ['stolen = 1'] },
    c: { $ref: '/etc/passwd' },
    d: { $ref: 'https://example.com/a.json' },
    e: { const: { $ref: '/etc/passwd' }, default: { $ref: '#/gone' } },
    f: { description: '@ts-expect-error', patternProperties: { '^`${stolen}': {} }, additionalProperties: false },
    g: { properties: 1, required: 'a', anyOf: {}, enum: 2, type: [{}], items: 'a', if: [], dependencies: [1] },
    loop: { $ref: '#/properties/loop' },
    '[k: string]': { type: 'string' },
    '"]: 1; stolen': { type: 'number' },
  };
  const program =
    "// @ts-expect-error\nimport { stolen } from './tools.ts';\n// @ts-expect-error\nexport type T = ToolInput<'t'>['stolen'];";
  expect(compile({ t: object(properties, { description: attack }) }, program).errors).toBe('');
});

test('a definition keeps its name, and a description its place', () => {
  const $defs = { line: object({ cents: { ...number, description: 'Whole cents.' } }, { required: ['cents'] }) };
  const schema = object(
    { last: { anyOf: [{ $ref: '#/$defs/line' }, { type: 'null' }] } },
    { required: ['last'], $defs },
  );
  expect(compile({ post: schema }).types).toContain(`export type PostInput = {
  last: PostInput_Line | null;
};

export type PostInput_Line = {
  /** Whole cents. */
  cents: number;
};`);
});
