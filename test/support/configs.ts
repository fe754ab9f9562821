import { parse as parseToml } from 'smol-toml';
import { expect } from 'vitest';
import { planServer } from '../../scripts/clients/configure.ts';
import { renderConfig } from '../../scripts/clients/index.ts';
import { fitsPlatform, PLATFORMS } from '../../scripts/model/platform.ts';
import { isStartable } from '../../scripts/model/selection.ts';
import { CLI } from './cli.ts';

/** Asserts that each source in a catalog has a config on each platform, unless its status or platform forbids. */
export function expectConfigs(client, catalog) {
  const launcher = { command: [process.execPath, CLI], locator: ['--catalog', 'https://example.com/catalog.json'] };
  for (const platform of PLATFORMS) {
    for (const server of catalog.servers) {
      const render = (source) =>
        renderConfig(client, [planServer(server, { platform, launcher, catalog, source })]).text;
      const fitting = isStartable(server) ? server.sources.filter((source) => fitsPlatform(source, platform)) : [];
      if (fitting.length === 0) expect(render).toThrow(/is a stub|is archived|has no source/);
      for (const { type } of fitting) {
        const config = (client.syntax === 'toml' ? parseToml : JSON.parse)(render(type));
        expect(Object.keys(config[client.key])).toEqual([server.id]);
      }
    }
  }
}
