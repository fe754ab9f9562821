import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { compareText } from '../../scripts/core/json.ts';
import { suggester } from '../../scripts/core/suggest.ts';
import { parseDocument } from '../../scripts/documents/document.ts';
import { sourceText } from '../../scripts/documents/locate.ts';
import { formatYaml } from '../../scripts/documents/yaml-text.ts';
import { caseCount } from '../support/case-count.ts';

const options = { seed: 20260131, numRuns: 300 };
const tricky = fc.constantFrom(
  'yes',
  'off',
  '1.10',
  '0x1F',
  '1e3',
  '1_000',
  '~',
  '2026-01-31',
  '@a/b',
  '${A}',
  'a: b',
  '# c',
  ' d',
  '<<',
  'e\nf\n',
  '',
  '- g',
);
const text = fc.oneof(tricky, fc.string(), fc.string({ unit: 'grapheme' }), fc.lorem({ maxCount: 40 }));
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.integer(),
    fc.boolean(),
    fc.constant(null),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.dictionary(text, tie('value'), { maxKeys: 4, noNullPrototype: true }),
  ),
}));

test('what we write as YAML reads back the same in both parsers', () => {
  fc.assert(
    fc.property(fc.record({ value }, { noNullPrototype: true }), (original) => {
      const written = formatYaml(original);
      expect(parseDocument('a.yaml', written).document.value).toEqual(original);
      expect(parse(written, { merge: true })).toEqual(original);
    }),
    options,
  );
});

test.each([
  ['a.json', (tree) => JSON.stringify(tree, null, 1)],
  ['a.yaml', (tree) => stringify(tree)],
  ['flow.yaml', (tree) => stringify(tree, { collectionStyle: 'flow' })],
])('a path leads to its own text in %s', (file, write) => {
  const filler = fc.array(fc.lorem({ maxCount: 30 }), { maxLength: 3 });
  fc.assert(
    fc.property(filler, fc.array(fc.constantFrom('key', 'a b', 'é', 0), { maxLength: 5 }), (other, steps) => {
      const tree = steps.reduceRight(
        (inner, step) => (step === 0 ? [inner, [...other]] : { before: [...other], [step]: inner }),
        424242,
      );
      const { document } = parseDocument(file, write(tree));
      expect(sourceText({ document, path: steps })).toBe('424242');
    }),
    options,
  );
});

test('any text gives a value or one located finding', () => {
  const piece = fc.constantFrom(
    ...'{}[]:,"\'\\\n\t -&*!|>#@%?a1$',
    '//',
    '/*',
    '*/',
    '---',
    '<<',
    'null',
    '\u00A0',
    '\u2028',
    '\v',
    '\r',
  );
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 14 }),
      fc.constantFrom('a.json', 'a.yaml'),
      fc.boolean(),
      (pieces, file, comments) => {
        const { document, findings } = parseDocument(file, pieces.join(''), { comments });
        if (document.value === undefined) expect(findings.map(({ place }) => place.span.offset >= 0)).toEqual([true]);
        else expect(sourceText({ document, path: ['a', 0] })).toBeTypeOf('string');
      },
    ),
    { ...options, numRuns: caseCount(2000, 20_000) },
  );
});

test('comments and trailing commas are allowed in JSON on request, and change nothing', () => {
  const { document, findings } = parseDocument(
    'a.json',
    '{ // a: b\n "url": "https://a/*b*/", /* c */ "list": [1,], }',
    { comments: true },
  );
  expect([document.value, findings]).toEqual([{ url: 'https://a/*b*/', list: [1] }, []]);
});

test('text sorts by code point', () => {
  expect(['😀', '\uFF5E', 'a_b', 'a.b', 'a-b', 'a', 'Z'].sort(compareText)).toEqual([
    'Z',
    'a',
    'a-b',
    'a.b',
    'a_b',
    '\uFF5E',
    '😀',
  ]);
});

test('a suggestion is found among thousands of similar ids', () => {
  const suggest = suggester(Array.from({ length: 20_000 }, (_, index) => `server-${index}-tools`));
  expect(suggest('sevrer-19000-tools')).toBe('did you mean "server-19000-tools"?');
  expect(suggest('unrelated')).toBeUndefined();
});
