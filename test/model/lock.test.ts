import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { driftOf, lockTools } from '../../scripts/model/lock.ts';

const lock = (tool, options = {}) => lockTools([tool], { text: true, ...options })[0];
const withSchema = (fields) => ({ name: 'post', inputSchema: { type: 'object', ...fields } });

test('the digest is the SHA-256 of the whole definition as canonical JSON', () => {
  const tool = { name: 'post', _meta: { 10: 1, 9: 2 }, inputSchema: { type: 'object', required: ['b', 'a'] } };
  const canonical = '{"_meta":{"10":1,"9":2},"inputSchema":{"required":["a","b"],"type":"object"},"name":"post"}';
  expect(lock(tool).digest).toBe(`sha256:${createHash('sha256').update(canonical).digest('hex')}`);
});

test('no order of keys, required names or enum values changes the digest', () => {
  const reversed = (value) => {
    if (Array.isArray(value)) return value.map(reversed);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value)
        .toReversed()
        .map(([key, item]) => [key, reversed(item)]),
    );
  };
  const property = fc.property(fc.array(fc.jsonValue({ maxDepth: 2 })), fc.array(fc.string()), (values, names) => {
    const tool = (choices, required) => withSchema({ required, properties: { x: { anyOf: [{ enum: choices }] } } });
    expect(lock(reversed(tool(values.toReversed(), names.toReversed()))).digest).toBe(lock(tool(values, names)).digest);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['a default that has a key named "required"', (list) => ({ default: { required: list } })],
  ['a constant that has a key named "enum"', (list) => ({ const: { enum: list } })],
  ['a tuple', (list) => ({ prefixItems: list.map((name) => ({ const: name })) })],
])('order counts in %s', (_, fields) => {
  expect(lock(withSchema(fields(['a', 'b']))).digest).not.toBe(lock(withSchema(fields(['b', 'a']))).digest);
});

test('without text, prose goes from every schema, and names and data that look like prose stay', () => {
  const prose = { title: 'T', description: 'D', examples: ['E'] };
  const schema = (text) => ({
    type: 'object',
    ...text,
    properties: {
      title: { type: 'string', ...text },
      description: { type: 'array', items: { oneOf: [{ ...text, const: { title: 'kept' } }] } },
      examples: { default: { description: 'kept' }, properties: { properties: { properties: { title: text } } } },
    },
    $defs: { title: { ...text, enum: [{ examples: 'kept' }] } },
    required: ['title'],
  });
  const tool = {
    name: 'post',
    title: 'Post',
    description: 'Posts.',
    annotations: { title: 'Post', readOnlyHint: false },
    inputSchema: schema(prose),
    outputSchema: schema(prose),
  };
  const given = structuredClone(tool);
  expect(lock(tool, { text: false })).toEqual({
    name: 'post',
    annotations: { readOnlyHint: false },
    inputSchema: schema({}),
    outputSchema: schema({}),
    digest: lock(tool).digest,
    tokens: lock(tool).tokens,
  });
  expect(tool).toEqual(given);
});

test('a property named __proto__ is kept and counts', () => {
  const tool = withSchema({ properties: JSON.parse('{"__proto__":{"type":"string"}}') });
  expect(JSON.stringify(lock(tool, { text: false }))).toContain('"__proto__":{"type":"string"}');
  expect(lock(tool).digest).not.toBe(lock(withSchema({ properties: {} })).digest);
});

test('a secret that the server repeats is masked, even if it looks like a stand-in', () => {
  const tool = { ...withSchema({}), description: 'Uses k3y-of-the-user, a placeholder, to post.' };
  const { description } = lock(tool, { secrets: ['k3y-of-the-user', 'placeholder', 'post'] });
  expect(description).toBe('Uses ********, a ********, to post.');
});

test('drift names each tool and the part of it that changed', () => {
  const tool = (name, fields = {}) => ({ name, description: 'Old.', inputSchema: { type: 'object' }, ...fields });
  const before = ['gone', 'hints', 'same', 'schema', 'words'].map((name) => tool(name));
  const after = [
    tool('added'),
    tool('hints', { annotations: { readOnlyHint: true } }),
    tool('same'),
    tool('schema', { inputSchema: { type: 'object', required: ['a'] }, outputSchema: { type: 'object' } }),
    tool('words', { description: 'New.' }),
  ];
  const drift = (text) => driftOf(lockTools(before, { text }), lockTools(after, { text: true }));
  const others = [
    'added is new',
    'gone is gone',
    'hints changed: annotations',
    'schema changed: input schema and output schema',
  ];
  expect(drift(true)).toEqual([...others, 'words changed: description']);
  expect(drift(false)).toEqual([...others, 'words changed: its description, other text or metadata']);
});

test('a lock that was edited by hand is drift, though its digest is right', () => {
  const live = lock({ ...withSchema({}), annotations: { readOnlyHint: false } });
  const edited = { ...live, annotations: { readOnlyHint: true } };
  expect(driftOf([edited], [live])).toEqual(['post was edited in the lock: annotations']);
});
