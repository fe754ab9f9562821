// What holds of the shipped registry. It is kept out of `npm test`, which a contributor's entry must not be able to fail.
import { expect, test } from 'vitest';
import { CLIENTS } from '../../../scripts/clients/index.ts';
import { generate, validate } from '../../../scripts/index.ts';
import { PROJECT } from '../../support/cli.ts';
import { expectConfigs } from '../../support/configs.ts';
import { readFile } from '../../support/registry.ts';

test('the shipped registry has no findings, and its generated files are current', async () => {
  expect(validate({ root: PROJECT }).diagnostics).toEqual([]);
  expect(await generate({ root: PROJECT, check: true })).toEqual([]);
});

test.each(CLIENTS)('every shipped server has a config for $name, unless its status or platform forbids', (client) => {
  const catalog = JSON.parse(readFile(PROJECT, 'generated/catalog.json'));
  expect(catalog.servers.length).toBeGreaterThan(20);
  expectConfigs(client, catalog);
});
