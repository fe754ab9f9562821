import { expect, test } from 'vitest';
import validators from '#validators';
import { loadRegistryCatalog } from '../../scripts/index.ts';
import { FULL_REGISTRY } from '../support/full-registry.ts';
import { makeRegistry } from '../support/registry.ts';

const STRANGERS = [null, -1.5, '', 'x y', [null], { type: 'x' }, true, 0, [], {}];

/** The value with each of its parts in turn replaced, removed, or given a key too many. */
function* damaged(value) {
  yield* STRANGERS;
  if (typeof value !== 'object' || value === null) return;
  if (!Array.isArray(value)) yield { ...value, ' ': 1 };
  for (const [key, part] of Object.entries(value)) {
    const { [key]: _, ...rest } = value;
    if (!Array.isArray(value)) yield rest;
    for (const other of damaged(part)) yield Array.isArray(value) ? value.with(key, other) : { ...value, [key]: other };
  }
}

test.each([
  ['server', () => FULL_REGISTRY['registry/servers/ledger/server.yaml']],
  ['tools-lock', () => FULL_REGISTRY['registry/servers/ledger/tools.lock.json']],
  ['config', () => FULL_REGISTRY['registry/config.yaml']],
  ['manager', () => FULL_REGISTRY['registry/containers.yaml']],
  ['tools-registry', () => FULL_REGISTRY['registry/tools_registry.json']],
  ['catalog', () => JSON.parse(JSON.stringify(loadRegistryCatalog({ root: makeRegistry({}, FULL_REGISTRY) })))],
])('the quick verdict on a %s is that of the validator with errors', (name, sample) => {
  const [fits, validate] = [validators.fits(name), validators.load(name)];
  const values = [sample(), ...damaged(sample())];
  expect(values.filter((value) => fits(value) !== validate(value))).toEqual([]);
  expect(new Set(values.map((value) => fits(value)))).toEqual(new Set([true, false]));
});
