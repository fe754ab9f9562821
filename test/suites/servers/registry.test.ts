// What holds of the shipped registry. It is kept out of `npm test`, which a contributor's entry must not be able to fail.
import { expect, test } from 'vitest';
import { CLIENTS } from '../../../scripts/clients/index.ts';
import { generate, validate } from '../../../scripts/index.ts';
import { PROJECT, roster } from '../../support/cli.ts';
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

test("Kiro's file for the shipped servers keeps to Kiro's limits", async () => {
  const { servers } = (await roster(['export', '--to', 'kiro-registry', '--root', PROJECT])).json();
  expect(servers.length).toBeGreaterThan(20);
  for (const { server } of servers) {
    const { name, description, version, packages = [], remotes = [] } = server;
    expect(name).toMatch(/^[a-zA-Z0-9._-]{3,200}$/);
    expect(description).toMatch(/^.{1,100}$/u);
    expect(version).toMatch(/^\S+$/);
    expect([...packages, ...remotes]).toHaveLength(1);
    for (const { registryType, transport, runtimeArguments = [], packageArguments = [], ...rest } of packages) {
      expect(['npm', 'pypi', 'oci']).toContain(registryType);
      expect([transport.type, rest.version]).toEqual(['stdio', undefined]);
      for (const word of [...runtimeArguments, ...packageArguments])
        expect(word).toEqual({ type: 'positional', value: expect.any(String) });
    }
    const named = [...packages, ...remotes].flatMap((way) => way.environmentVariables ?? way.headers ?? []);
    for (const value of named) expect(Object.keys(value)).toEqual(['name', 'value']);
  }
});
