import type { RosterError } from '../core/errors.ts';
import { canonicalJson } from '../core/json.ts';
import type { PlanOptions } from '../model/launch/plan.ts';
import { PLATFORMS } from '../model/platform.ts';
import type { Catalog, CatalogServer, Platform } from '../model/types.generated.ts';
import type { Client } from './client.ts';
import type { ConfiguredServer } from './configure.ts';
import { configureAll } from './configure-all.ts';
import { portableOptions } from './options.ts';

export interface PortableRequest extends Pick<PlanOptions, 'values' | 'use'> {
  catalog: Catalog;
  catalogUrl: string | undefined;
  /** The default is every platform. */
  platform?: Platform;
}

export type Configs = [ConfiguredServer, ...ConfiguredServer[]];

/** All that `config --portable` writes for these servers: by id, each different entry, in the order of the platforms. */
export function portableConfigs(
  client: Client,
  servers: readonly CatalogServer[],
  { catalog, catalogUrl, platform: only, values, use }: PortableRequest,
): { configs: Map<string, Configs>; refused: Map<string, RosterError> } {
  const configs = new Map<string, Configs>();
  const refused = new Map<string, RosterError>();
  for (const platform of only ? [only] : PLATFORMS) {
    const outcome = configureAll(client, servers, { catalog, platform, values, use, ...portableOptions(catalogUrl) });
    for (const server of outcome.configured) {
      const known = configs.get(server.id);
      if (!known) configs.set(server.id, [server]);
      else if (known.every(({ entry }) => canonicalJson(entry) !== canonicalJson(server.entry))) known.push(server);
    }
    for (const { id, error } of outcome.refused) if (!refused.has(id)) refused.set(id, error);
  }
  for (const id of configs.keys()) refused.delete(id);
  return { configs, refused };
}
