import { describe, expect, test } from 'vitest';
import { z } from 'zod/v4';
import { loadRegistryCatalog, validate } from '../../scripts/index.ts';
import { dialectOf } from '../../scripts/model/json-schema/dialect.ts';
import { ENGINES } from '../../scripts/model/json-schema/engines.ts';
import { hasForeignSyntax, unicodePattern } from '../../scripts/model/json-schema/pattern.ts';
import { verdict } from '../features/diff/schema-changes.ts';
import { entry, makeRegistry } from '../support/registry.ts';

const DRAFT_2019 = 'https://json-schema.org/draft/2019-09/schema';
const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const registryWith = (schema, files = {}) =>
  makeRegistry(
    { ledger: entry({ tools: { post: { description: 'Posts.', input_schema: 'schemas/post.json' } } }) },
    { 'schemas/post.json': schema, ...files },
  );

describe('patterns', () => {
  test.each([
    [String.raw`^\p{L}+\-\d$`, 'é-1', 'p{L}-1'],
    [String.raw`^[a\-z\_]\:\ \@\é$`, '-: @é', 'b: @é'],
    [String.raw`^[\w-.]+$`, 'a-b.c', 'a,b'],
    [String.raw`^[+-\d]$`, '-', ','],
    [String.raw`^[\!-\#]$`, '"', '-'],
    [String.raw`^{\w{2}}]$`, '{ab}]', '{a}]'],
    [String.raw`^\\\-$`, '\\-', '-'],
  ])('%s matches %s and not %s', (pattern, good, bad) => {
    const compiled = new RegExp(unicodePattern(pattern), 'u');
    expect([compiled.test(good), compiled.test(bad)]).toEqual([true, false]);
  });

  test.each([
    '(?x) a',
    '(?P<a>b)(?P=a)',
    '\\Aa\\Z',
    'a\\z',
    '[[:alpha:]]',
    '[]a]',
    'a{,3}',
    'a++',
    '(?>a)',
    '\\p{Greek}',
  ])('%s is in another syntax, and is not guessed at', (pattern) =>
    expect([unicodePattern(pattern), hasForeignSyntax(pattern)]).toEqual([undefined, true]),
  );

  test.each(['(a', '[a', '*.txt', '[z-a]', 'a\\'])('%s is a mistake', (pattern) =>
    expect([unicodePattern(pattern), hasForeignSyntax(pattern)]).toEqual([undefined, false]),
  );
});

test.each(['draft-7', 'draft-2020-12'])('what zod writes for %s has no findings', (target) => {
  const tree = z.object({
    get children() {
      return z.array(tree);
    },
  });
  const formats = ['email', 'uuid', 'url', 'emoji', 'base64', 'ipv6', 'cidrv4', 'e164', 'ulid'];
  const model = z.object({
    ...Object.fromEntries(formats.map((format) => [format, z[format]()])),
    times: z.union([z.iso.datetime(), z.iso.duration()]),
    escaped: z.string().regex(/^[\w-.]+@\d-\d$/),
    affixes: z.string().startsWith('a-b').includes('{').endsWith(']'),
    template: z.templateLiteral(['id-', z.int()]),
    sides: z.record(z.enum(['in', 'out']), z.number()),
    named: z.object({ a: z.int(), b: z.float64() }).meta({ id: `Named-${target}` }),
    open: z.looseObject({ tree, json: z.json() }),
  });
  expect(validate({ root: registryWith(z.toJSONSchema(model, { target })) }).diagnostics).toEqual([]);
});

describe('a catalog holds a schema that Ajv reads as its files were meant', () => {
  const site = 'https://example.com/books';
  const number = { type: 'number' };
  const inner = (name, type) => ({ $id: `${name}/`, $ref: '#it', $defs: { it: { $anchor: 'it', type } } });

  test.each([
    [
      'an absolute reference to a relative id',
      object({ a: { $ref: `${site}/sum` } }, { $id: `${site}/post`, $defs: { sum: { $id: 'sum', ...number } } }),
    ],
    [
      'a reference from the top of the host, with a pointer',
      object(
        { a: { $ref: '/all#/$defs/n' } },
        { $id: `${site}/post`, $defs: { b: { $id: '../all', $defs: { n: number } } } },
      ),
    ],
    ['a URN', object({ a: { $ref: 'urn:example:sum' } }, { $defs: { sum: { $id: 'urn:example:sum', ...number } } })],
    [
      'one anchor in two resources',
      object(
        { a: { $ref: 'n/#it' }, b: { $ref: 'other.json' } },
        { $defs: { n: inner('n', 'number'), s: inner('s', 'string') } },
      ),
      { 'schemas/other.json': {} },
    ],
    [
      'another file by its id',
      object({ a: { $ref: `${site}/parts/sum.json` } }, { $id: `${site}/post.json` }),
      { 'schemas/parts/sum.json': { $id: `${site}/parts/sum.json`, ...number } },
    ],
    [
      'the file beside one that has no id',
      object({ a: { $ref: `${site}/sum.json` } }),
      { 'schemas/sum.json': { $id: `${site}/sum.json`, ...number } },
    ],
    ['a file by its own name', object({ a: { $ref: 'post.json#/$defs/n' } }, { $defs: { n: number } })],
    [
      'a recursive file in 2019-09',
      object({ a: { $ref: 'list.json' } }, { $schema: DRAFT_2019 }),
      { 'schemas/list.json': { $recursiveAnchor: true, type: ['number', 'array'], items: { $recursiveRef: '#' } } },
      [[1]],
    ],
  ])('%s', (_, schema, files = {}, good = 1) => {
    const root = registryWith(schema, files);
    expect(validate({ root }).diagnostics).toEqual([]);
    const [{ input_schema: bundled }] = loadRegistryCatalog({ root }).tools;
    const accepts = new ENGINES[dialectOf(bundled)]({ strict: false }).compile(bundled);
    expect([accepts({ a: good }), accepts({ a: 'text' })]).toEqual([true, false]);
  });

  test('a file that has another id is not taken for the one that was named', () => {
    const root = registryWith(object({ a: { $ref: `${site}/sum.json` } }), { 'schemas/sum.json': number });
    expect(validate({ root }).diagnostics).toMatchObject([{ message: expect.stringContaining('never fetched') }]);
  });
});

describe('diff understands', () => {
  const byId = (part) =>
    object(
      { a: { $ref: 'b' } },
      { $id: 'https://example.com/a', $defs: { b: { $id: 'https://example.com/b', ...part } } },
    );
  const tuple = (type) => object({ a: { type: 'array', items: [{ type }] } }, { $schema: DRAFT_2019 });
  const listed = { enum: ['1-2', '3'] };

  test.each([
    ['an escaped hyphen', object({ a: listed }), object({ a: { ...listed, pattern: '^\\d\\-\\d$' } })],
    ["zod's names", object({ a: listed }), object({ a: { ...listed, id: 'A', minLength: 2 } })],
    ['a reference by id', byId({ type: 'number' }), byId({ type: 'integer' })],
    ['2019-09', tuple('number'), tuple('integer')],
  ])('%s', (_, wide, narrow) => expect(verdict(wide, narrow)).toBe('breaking'));
});
