import { describe, expect, test } from 'vitest';
import { allRules } from '../../scripts/rules/all.ts';
import { formatRules } from '../../scripts/rules/outside-formats.ts';
import { RELEASES } from '../compatibility/recorded.ts';
import { expectFindings } from '../support/marked.ts';

// Each has `accepts`, registries with no findings at all, and `reports`, registries with the whole list of theirs.
const FIXTURES = import.meta.glob('./fixtures/*.ts', { eager: true });
const fileOf = (id) => `./fixtures/${id}.ts`;

// The rules of other projects' formats have their fixtures beside those formats' tests.
const ids = allRules.filter((rule) => !Object.values(formatRules).includes(rule)).map((rule) => rule.id);

test('every rule has an id of its own, and a fixture file named after it', () => {
  expect(new Set(allRules.map((rule) => rule.id)).size).toBe(allRules.length);
  expect(Object.keys(FIXTURES).sort()).toEqual(ids.map(fileOf).sort());
});

describe.each(ids)('%s', (id) => {
  const { accepts = {}, reports = {} } = FIXTURES[fileOf(id)] ?? {};

  test('has a case that it accepts and one that it reports', () => {
    expect(accepts).not.toEqual({});
    expect(Object.values(reports).flat()).toContainEqual(expect.stringContaining(` ${id}`));
  });

  test.each(Object.entries(accepts))('accepts %s', (_, files) => expectFindings(files, []));
  test.each(Object.entries(reports))('reports %s', (_, [files, ...expected]) => expectFindings(files, expected));
});

test('a rule that the first release lacked stops only validate, and can be lowered', () => {
  const released = RELEASES.find(({ name }) => name === 'c9eef83').read('surface.json').rules;
  const added = allRules.filter(({ id }) => !released.includes(id));
  expect(added.filter((rule) => !rule.validateOnly || rule.mandatory).map(({ id }) => id)).toEqual([]);
});
