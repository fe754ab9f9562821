import { describe, expect, test } from 'vitest';
import { allRules } from '../../scripts/rules/all.ts';
import { formatRules } from '../../scripts/rules/outside-formats.ts';
import { expectFindings } from '../support/marked.ts';
import { FIXTURES } from './fixtures.ts';

// The rules of other projects' formats have their fixtures beside those formats' tests.
const ids = allRules.filter((rule) => !Object.values(formatRules).includes(rule)).map((rule) => rule.id);

test('every rule has an id of its own, a passing fixture and one that it fails', () => {
  expect(new Set(allRules.map((rule) => rule.id)).size).toBe(allRules.length);
  expect(Object.keys(FIXTURES)).toEqual(ids);
  for (const id of ids) {
    expect(FIXTURES[id].pass, id).not.toEqual([]);
    expect(FIXTURES[id].fail.flat(), id).toContainEqual(expect.stringContaining(` ${id}`));
  }
});

describe.each(Object.entries(FIXTURES))('%s', (_, { pass, fail }) => {
  test.each(pass)('passes %$', (files) => expectFindings(files, []));
  test.each(fail)('fails %$', (files, ...expected) => expectFindings(files, expected));
});
