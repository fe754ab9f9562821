import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mapValues } from '../../../scripts/core/json.ts';
import { checkShape } from '../../../scripts/documents/shape.ts';
import { diffCatalogs } from '../../../scripts/features/diff/catalogs.ts';
import { sideOf } from '../../../scripts/workspace/snapshot.ts';
import { loadValidRegistry } from '../../../scripts/workspace/validate.ts';
import { caseCount } from '../../support/case-count.ts';
import { entry, makeRegistry } from '../../support/registry.ts';
import { editsOf, effective, formatSchema, SCHEMA_FILES } from './field-edits.ts';

const [SEED, RUNS] = [Number(process.env.DIFF_SEED ?? 12), caseCount(1, 3)];
// The only edits that mean nothing. The fields themselves come from the format schemas.
const UNORDERED =
  /\.(tags|owners|capabilities|choices|replaces|architecture\(array\)|profiles\.\*\.servers) is reordered$/;

/** Checks each edit of a format in both directions, and gives the names of those that fail `isShown`. */
function missedEdits(format, { place, meaning = (value) => value, isShown }) {
  const schema = formatSchema(format);
  const schemas = SCHEMA_FILES.map((file) => [file, { type: 'object', required: [file] }]);
  const registry = loadValidRegistry(makeRegistry({ ledger: entry() }, Object.fromEntries(schemas)));
  const sideWith = (value) => {
    const { checked, findings } = checkShape({ file: format, text: '', syntax: 'json', value }, format);
    fc.pre(findings.length === 0);
    return sideOf({ ...registry, ...place(checked, registry) });
  };
  const edits = editsOf(schema).filter(({ name }) => !UNORDERED.test(name));
  const missed = edits.flatMap(({ name, pairs }, index) => {
    const property = fc.property(pairs, (pair) => {
      fc.pre(!isDeepStrictEqual(...pair.map((value) => effective(schema, meaning(value)))));
      const [one, other] = pair.map(sideWith);
      return isShown(diffCatalogs(one, other)) && isShown(diffCatalogs(other, one));
    });
    const result = fc.check(property, { seed: SEED + index, numRuns: RUNS, endOnFailure: true });
    return result.failed ? [`${name}: ${fc.defaultReportMessage(result)} ${result.errorInstance}`] : [];
  });
  return { names: edits.map(({ name }) => name), missed };
}

test('a change to any one field of an entry is a change', () => {
  const { names, missed } = missedEdits('server', {
    place: (checked, { servers: [ledger] }) => ({ servers: [{ ...ledger, ...checked }] }),
    // A tool that does not say otherwise has these of its server, and is called by its key.
    meaning: (server) => {
      const { domain, status, safety_level, tags, notes, tools = {} } = server;
      const inherited = { domain, status, safety_level, tags, notes };
      return {
        ...server,
        tools: mapValues(tools, (tool, name) => ({ name, effect: 'unknown', ...inherited, ...tool })),
      };
    },
    isShown: ({ bump }) => bump !== 'none',
  });
  expect(missed).toEqual([]);
  expect(names).toContain('.sources[](image).docker.capabilities.add[] changes');
});

test('a change to any one of the settings needs review, if it is not breaking', () => {
  const { names, missed } = missedEdits('config', {
    place: (settings) => ({ settings }),
    isShown: ({ changes }) => changes.some((change) => ['review', 'breaking'].includes(change.class)),
  });
  expect(missed).toEqual([]);
  expect(names).toContain('.profiles.*.servers[] changes');
});
