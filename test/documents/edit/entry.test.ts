import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDocument } from '../../../scripts/documents/document.ts';
import { editEntry } from '../../../scripts/documents/edit/entry.ts';
import { editJson } from '../../../scripts/documents/edit/json.ts';

const edited = (file, text, change) => {
  const { document } = parseDocument(file, text);
  const value = structuredClone(document.value);
  change(value);
  return editEntry(document, value)?.text;
};

const SAVED = '{\r\n\t"tags": ["a", "b"],\r\n\t"sources": [{ "type": "npm", "version": "1.0.0" }]\r\n}\r\n';

test('a new version in a JSON entry changes those characters alone', () => {
  const text = edited('server.json', SAVED, ({ sources }) => Object.assign(sources[0], { version: '1.1.0' }));
  expect(text).toBe(SAVED.replace('1.0.0', '1.1.0'));
});

test("a new field in a JSON entry takes the file's indentation and line ends, and leaves its neighbour alone", () => {
  const text = edited('server.json', SAVED, (value) => Object.assign(value, { license: 'MIT' }));
  expect(text).toBe(SAVED.replace(']\r\n}', '],\r\n\t"license": "MIT"\r\n}'));
});

test('a new version in a YAML entry keeps its comments', () => {
  const saved = '# Ours\nsources:\n  - type: npm\n    version: 1.0.0 # reviewed\n';
  const text = edited('server.yaml', saved, ({ sources }) => Object.assign(sources[0], { version: '1.1.0' }));
  expect(text).toBe(saved.replace('1.0.0', '1.1.0'));
});

test('edited JSON reads as the new value, with lists in their new order', () => {
  const item = fc.record({ id: fc.constantFrom('a', 'b', 'c'), size: fc.nat(2) }, { requiredKeys: [] });
  const field = fc.oneof(fc.array(fc.oneof(item, fc.nat(2)), { maxLength: 4 }), item, fc.constant(null));
  const value = fc.dictionary(fc.constantFrom('x', 'y', 'z'), field, { noNullPrototype: true });
  const property = fc.property(value, value, fc.constantFrom('', '  ', '\t'), (before, after, indent) => {
    expect(JSON.parse(editJson(JSON.stringify(before, null, indent), before, after))).toEqual(after);
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});
