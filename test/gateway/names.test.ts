import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mayBelongTo, mergedName } from '../../servers/catalog/names.ts';

const namespace = (ids) => ({ isServer: (id) => ids.includes(id), reserved: ['list_remote_mcp_servers'] });

test.each([
  ['wiki', 'get-page', /^wiki_get-page$/],
  ['a_b', 'c', /^a_b_c$/],
  ['a', 'b_c', /^a_b_c_[0-9a-f]{10}$/],
  ['list', 'remote_mcp_servers', /^list_remote_mcp_servers_[0-9a-f]{10}$/],
  ['wiki.v2', 'página', /^wiki_v2_p_gina_[0-9a-f]{10}$/],
  ['x'.repeat(100), 'search', /^x{46}_search_[0-9a-f]{10}$/],
])('%s and %s', (id, name, expected) => {
  expect(mergedName(id, name, namespace(['a', 'a_b']))).toMatch(expected);
});

test('a tool cannot take the hashed name of another', () => {
  const hashed = mergedName('a', 'b_c', namespace(['a', 'a_b']));
  expect(mergedName('a_b', hashed.slice('a_b_'.length), namespace(['a', 'a_b']))).not.toBe(hashed);
});

test('names are safe, distinct and traceable to their server', () => {
  const word = (...units) =>
    fc.string({ unit: fc.constantFrom('a', 'b', '_', '.', 'a'.repeat(30), ...units), minLength: 1, maxLength: 4 });
  const pairs = fc.uniqueArray(fc.tuple(word(), word('é', ' ', '😀')), {
    selector: JSON.stringify,
    minLength: 100,
    maxLength: 200,
  });
  fc.assert(
    fc.property(pairs, (tools) => {
      const known = namespace(tools.map(([id]) => id));
      const names = tools.map(([id, name]) => mergedName(id, name, known));
      expect(new Set(names).size).toBe(tools.length);
      expect(names.filter((name, index) => !/^[\w-]{1,64}$/.test(name) || !mayBelongTo(tools[index][0], name))).toEqual(
        [],
      );
    }),
    { seed: 1, numRuns: 50 },
  );
});
