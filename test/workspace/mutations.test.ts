import { Ajv } from 'ajv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import catalogSchema from '../../schemas/format/catalog.schema.json' with { type: 'json' };
import { renderToolTypes } from '../../scripts/generate/tool-types.ts';
import { loadRegistryCatalog, planLaunch, validate } from '../../scripts/index.ts';
import { caseCount } from '../support/case-count.ts';
import { FULL_REGISTRY } from '../support/full-registry.ts';
import { makeRegistry, readFile, writeTree } from '../support/registry.ts';

function pathsIn(value, path = []) {
  const children = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return [path, ...children.flatMap(([key, child]) => pathsIn(child, [...path, key]))];
}

const spots = Object.entries(FULL_REGISTRY).flatMap(([file, value]) =>
  value === '' ? [] : pathsIn(value).map((path) => [file, ...path]),
);
const change = fc.oneof(
  fc.record({
    set: fc.constantFrom(
      null,
      0,
      -1.5,
      true,
      '',
      'x',
      '${',
      '${A}',
      '../..',
      '\0',
      [],
      [null],
      [[]],
      {},
      { type: 'x' },
      { a: {} },
    ),
  }),
  fc.record({ rename: fc.constantFrom('', 'x', 'type', 'name', '0', '$ref', 'a/b~c', '__proto__', 'constructor') }),
  fc.constant({ remove: true }),
);

function changed(value, [step, ...rest], edit) {
  if (typeof value !== 'object' || value === null) return value;
  const members = Object.entries(value).flatMap(([key, child]) => {
    if (key !== step) return [[key, child]];
    if (rest.length > 0) return [[key, changed(child, rest, edit)]];
    return 'set' in edit ? [[key, edit.set]] : 'rename' in edit ? [[edit.rename, child]] : [];
  });
  return Array.isArray(value) ? members.map(([, child]) => child) : Object.fromEntries(members);
}

test('a mutated registry gives located findings, or passes and then resolves; it never crashes', async () => {
  const root = makeRegistry({}, FULL_REGISTRY);
  const isCatalog = new Ajv({ strictTypes: false }).compile(catalogSchema);
  expect(validate({ root }).diagnostics.map(({ rule }) => rule)).toEqual(['tool-without-server']);
  const outcomes = { passed: 0, failed: 0 };
  let onDisk = FULL_REGISTRY;

  const property = fc.asyncProperty(
    fc.array(fc.tuple(fc.constantFrom(...spots), change), { minLength: 1, maxLength: 3 }),
    async (edits) => {
      const files = edits.reduce(
        (tree, [path, edit]) => changed(tree, path, path.length === 1 && !('set' in edit) ? { set: [] } : edit),
        FULL_REGISTRY,
      );
      const wanted = {
        ...FULL_REGISTRY,
        ...Object.fromEntries(Object.entries(files).filter(([, value]) => value !== null)),
      };
      writeTree(root, Object.fromEntries(Object.entries(wanted).filter(([file, value]) => value !== onDisk[file])));
      onDisk = wanted;
      const { ok, diagnostics } = validate({ root });
      for (const { file, line, column, message } of diagnostics) {
        const text = readFile(root, file).split('\n')[line - 1];
        expect(column).toBeGreaterThanOrEqual(1);
        expect(column).toBeLessThanOrEqual(text.length + 1);
        expect(message).not.toMatch(/undefined|\[object|must NOT|must match|anyOf|oneOf/);
      }
      outcomes[ok ? 'passed' : 'failed']++;
      if (!ok) return;
      const catalog = loadRegistryCatalog({ root });
      expect(isCatalog(JSON.parse(JSON.stringify(catalog))) || isCatalog.errors).toBe(true);
      for (const server of catalog.servers) for (const source of server.sources) planLaunch(server, source);
      renderToolTypes(catalog);
    },
  );
  const numRuns = caseCount(60, 600);
  await fc.assert(property, { seed: 20260131, numRuns });
  expect(outcomes.passed).toBeGreaterThan(numRuns / 30);
  expect(outcomes.failed).toBeGreaterThan(numRuns / 2);
});
