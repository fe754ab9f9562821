import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { formatJson } from '../../scripts/core/json.ts';
import { renderToolTypes } from '../../scripts/generate/tool-types.ts';
import { loadCatalog, loadRegistryCatalog, validate } from '../../scripts/index.ts';
import { formattedBytes, mostBytesOf } from '../../scripts/model/catalog-size.ts';
import { loadValidRegistry } from '../../scripts/workspace/validate.ts';
import { roster } from '../support/cli.ts';
import { FULL_REGISTRY } from '../support/full-registry.ts';
import { entryText, LEDGER } from '../support/marked.ts';
import { entry, makeRegistry, readFile, scratch, writeTree } from '../support/registry.ts';
import { typeErrors } from '../support/typescript.ts';

const many = (count, item) => Array.from({ length: count }, (_, index) => item(index));
const nest = (levels, wrap, core) => many(levels, () => wrap).reduce((inner, around) => around(inner), core);
const typesOf = (schema) =>
  renderToolTypes({ domains: [], servers: [], tools: [{ id: 't', input_schema: schema, output_schema: null }] });
const eitherOf = (...names) => names.map((name) => ({ required: [name] }));
const sizeOf = (schema) => JSON.stringify(schema).length;
const messages = (root) => validate({ root }).diagnostics.map(({ rule, message }) => `${rule}: ${message}`);

describe('types grow with their schema', () => {
  test.each([
    ['tuples in tuples', (inner) => ({ prefixItems: [inner, {}, {}, {}] })],
    [
      "draft-07's tuples, through objects",
      (inner) => ({ items: [{ additionalProperties: inner, type: 'object' }, {}] }),
    ],
    ['a type that is named twice', (inner) => ({ type: ['array', 'array', 'null'], items: inner })],
    ['unions in intersections', (inner) => ({ type: 'string', anyOf: [inner, { type: 'null' }] })],
    ['choices around a shared property', (inner) => ({ properties: { a: inner }, anyOf: eitherOf('b', 'c') })],
    [
      'choices that multiply',
      (inner) => ({ allOf: [inner], anyOf: eitherOf(`a${sizeOf(inner)}`, `b${sizeOf(inner)}`) }),
    ],
  ])('%s', (_, wrap) => {
    const [small, large] = [15, 30].map((levels) => typesOf(nest(levels, wrap, { type: ['string', 'object'] })));
    expect(large.length).toBeLessThan(small.length * 2.5);
  });

  test('references that combine in exponentially many ways give a type of bounded size, which accepts a deep value', () => {
    const to = (index) => ({ $ref: `#/$defs/${index}` });
    const step = (index) => ({ properties: { a: to(index + 1), b: to(index + 1) }, maxItems: 9 });
    const $defs = { ...many(41, step), 0: { properties: { a: { allOf: [to(0), to(1)] }, b: to(0) } }, 41: {} };
    const types = typesOf({ ...to(0), $defs });
    expect(types.length).toBeLessThan(1_000_000);
    const value = JSON.stringify(nest(30, (a) => ({ a }), {}));
    const program = `import type { ToolInput } from './tools.ts';\nexport const deep: ToolInput<'t'> = ${value};`;
    expect(typeErrors(writeTree(scratch(), { 'tools.ts': types, 'use.ts': program }), 'use.ts')).toBe('');
  });

  test('a tuple in a tuple is still exact', () => {
    const pair = (first) => ({ prefixItems: [first, { type: 'number' }], items: false });
    const program = `import type { ToolInput } from './tools.ts';
export const good: ToolInput<'t'>[] = [[], [[]], [['a', 1], 2]];
// @ts-expect-error
export const bad: ToolInput<'t'> = [[1]];`;
    const files = { 'tools.ts': typesOf(pair(pair({ type: 'string' }))), 'use.ts': program };
    expect(typeErrors(writeTree(scratch(), files), 'use.ts')).toBe('');
  });
});

test('a source with more combinations than any system can start is refused at once, and its page is still written', async () => {
  const names = many(40, (index) => `LIST_${index}`);
  const inputs = Object.fromEntries(names.map((name) => [name, { multiple: true, default: 'a:b' }]));
  const args = [{ when: 'LIST_0', args: names.map((name) => `\${${name}}`) }];
  const root = makeRegistry({ ledger: entry({ inputs, sources: [{ ...entry().sources[0], args }] }) });
  expect(messages(root)).toEqual([expect.stringMatching(/^too-large: .* limit of 1 MiB/)]);
  const config = await roster(['config', 'ledger', '--client', 'zed', '--platform', 'linux-amd64', '--root', root]);
  expect(config).toMatchObject({ code: 1, stderr: expect.stringContaining('limit of 8 MiB') });
  expect(await roster(['site', '--out', join(root, 'site'), '--root', root])).toMatchObject({ code: 0 });
});

test('a finding is located among mappings that each merge the one before twice', () => {
  const merges = many(60, (index) => `x-${index + 1}: &m${index + 1} { <<: [*m${index}, *m${index}] }`);
  const lines = ['x-0: &m0 { type: basic }', ...merges, 'auth: *m60'];
  expect(messages(makeRegistry({}, { [LEDGER]: entryText(lines.join('\n')) }))).toEqual([
    expect.stringMatching(/^invalid-value/),
  ]);
});

describe('a catalog can be loaded', () => {
  test('when its files nest as deep as they may', async () => {
    const root = makeRegistry(
      {
        ledger: entry({
          'x-deep': nest(99, (inner) => [inner], 1),
          tools: { post: { description: 'Posts.', output_schema: 'schemas/post.json' } },
        }),
      },
      { 'schemas/post.json': { $ref: 'deep.json' }, 'schemas/deep.json': nest(99, (not) => ({ not }), {}) },
    );
    expect(await roster(['generate', '--root', root])).toMatchObject({ code: 0 });
    const file = join(root, 'generated/catalog.json');
    expect(await loadCatalog(file)).toEqual(JSON.parse(readFile(file)));
    expect(await roster(['validate', file])).toMatchObject({ code: 0 });
  });

  test.each([
    ['one schema', {}, { output_schema: 'schemas/long.json' }],
    ["their server's notes", { notes: 'word '.repeat(100_000) }, {}],
  ])('or else validate fails, as when many tools copy %s', (_, server, tool) => {
    const tools = Object.fromEntries(many(600, (index) => [`t${index}`, { description: 'Posts.', ...tool }]));
    const files = { 'schemas/long.json': { description: 'word '.repeat(100_000) } };
    expect(messages(makeRegistry({ ledger: entry({ ...server, tools }) }, files))).toEqual([
      'too-large: the catalog would be larger than the limit of 256 MiB',
    ]);
  });

  test('or as when entries are nested so deeply that indentation fills it', () => {
    const nested = `${'['.repeat(90)}${'0,'.repeat(400_000)}0${']'.repeat(90)}`;
    const text = JSON.stringify(entry({ 'x-deep': 'NESTED' })).replace('"NESTED"', nested);
    const files = Object.fromEntries(many(4, (index) => [`registry/servers/s${index}/server.json`, text]));
    expect(messages(makeRegistry({}, files))).toEqual([
      'too-large: the catalog would be larger than the limit of 256 MiB',
    ]);
  });

  test.each([
    ['every field', {}, FULL_REGISTRY],
    [
      'the least that an entry may say',
      { a: { name: 'A', description: 'B', domain: 'code', status: 'stub', safety_level: 'low' } },
      {},
    ],
  ])('and the quick bound is no lower than the size, with %s', (_, servers, files) => {
    const root = makeRegistry(servers, files);
    const { servers: listed, tools } = loadRegistryCatalog({ root });
    const withoutSchemaFiles = tools.map((tool) =>
      tool.digest ? tool : { ...tool, input_schema: null, output_schema: null },
    );
    expect(mostBytesOf(loadValidRegistry(root))).toBeGreaterThan(formattedBytes({ listed, withoutSchemaFiles }, 0));
  });

  test('since its size is reckoned as it is written', () => {
    const catalog = loadRegistryCatalog({ root: makeRegistry({}, FULL_REGISTRY) });
    const ratio = formattedBytes(catalog, 0) / Buffer.byteLength(formatJson(catalog));
    expect(ratio).toBeGreaterThanOrEqual(1);
    expect(ratio).toBeLessThan(1.02);
  });
});
