import { expect, test } from 'vitest';
import { planLaunch } from '../../scripts/model/launch/plan.ts';
import { variantsOf } from '../../scripts/model/launch/variants.ts';
import { loadValidRegistry, validate } from '../../scripts/workspace/validate.ts';
import { entry, makeRegistry } from '../support/registry.ts';

const inputs = { A: { default: 'a b/c', choices: ['a b/c', '${B}'] }, B: { choices: ['/x', '/y?z'] }, FREE: {} };

test.each([
  { type: 'remote', url: 'https://example.com/${A}?b=${B}&c=${FREE}', headers: { 'X-A': '${A}' } },
  { type: 'image', image: 'a/b:1', volumes: ['${B}:/data'], runtime_args: [['--label', '${A}${B}']] },
  { type: 'command', command: '${B}', args: ['$${A}', '${A}${B}${FREE}'], env: { A: '${A}' } },
])('each variant of a $type source has the launch plan that its values give', (source) => {
  const { list } = variantsOf(source, inputs);
  expect(new Set(list.map((variant) => JSON.stringify(variant.source))).size).toBe(4);
  for (const variant of list) {
    const values = Object.fromEntries([...variant.offers].map(([name, { text }]) => [name, text]));
    const server = { id: 'ledger', inputs };
    expect(planLaunch(server, variant.source)).toEqual(planLaunch(server, source, { values }));
  }
});

const STRICT = { 'registry/config.yaml': { rules: { unpinned: 'error', privileged: 'error', 'plain-http': 'error' } } };
const image = (more) => ({ sources: [{ type: 'image', image: 'a/b:1', ...more }] });
const command = (name, ...args) => ({ sources: [{ type: 'command', command: name, args }] });

test.each([
  ['a default', { inputs: { DIR: { default: '/etc' } }, ...image({ volumes: ['${DIR}:/a'] }) }],
  ['a path that is normalised', image({ volumes: ['/srv/../etc:/a'] })],
  ['a cluster of flags', image({ runtime_args: ['-tv', '/etc:/a'] })],
  ['docker behind sudo', command('sudo', 'docker', 'run', '--privileged', 'a/b:1')],
  ['a package on a command line', command('npx', '-y', 'a')],
  ['an index on a command line', command('npx', '--registry=http://example.com', 'a@1.0.0')],
])('what an older rule now finds in %s fails validate, and stops nothing else', (_, fields) => {
  const root = makeRegistry({ ledger: entry(fields) }, STRICT);
  expect(validate({ root }).counts).toMatchObject({ errors: 1, warnings: 0 });
  expect(loadValidRegistry(root).servers).toHaveLength(1);
});

test.each([
  ['a plain mount', image({ volumes: ['/etc:/a'] })],
  ['a package with no version', { sources: [{ type: 'npm', package: 'a' }] }],
])('%s, raised to an error, still stops every command', (_, fields) => {
  expect(() => loadValidRegistry(makeRegistry({ ledger: entry(fields) }, STRICT))).toThrow();
});
