import { RosterError, UsageError } from '../core/errors.ts';
import { findServer, withDependencies } from '../model/selection.ts';
import { toolsOfServer } from '../model/tool-gate.ts';
import type { Catalog, CatalogServer } from '../model/types.generated.ts';
import type { Client } from './client.ts';
import { type ConfiguredServer, configureServer } from './configure.ts';
import type { ConfigOptions } from './options.ts';

export interface Refusal {
  id: string;
  error: RosterError;
}

/** The named servers and all that they require. One that can have no config is refused, and so is whatever requires it. */
export function configureAll(
  client: Client,
  named: readonly CatalogServer[],
  options: ConfigOptions,
): { configured: ConfiguredServer[]; refused: Refusal[] } {
  const { catalog } = options;
  const isNamed = new Set(named);
  const configured: ConfiguredServer[] = [];
  const refused = new Map<CatalogServer | undefined, Refusal>();
  for (const server of withDependencies(catalog, named)) {
    try {
      const missing = server.dependencies?.required?.find((id) => refused.has(findServer(catalog, id)));
      if (missing) throw new RosterError(`${server.id} requires ${missing}`);
      // --source is about the servers that were asked for: a dependency need not offer that type.
      const source = isNamed.has(server) ? options.source : undefined;
      configured.push(configureServer(client, server, { ...options, source }));
    } catch (error) {
      if (!(error instanceof RosterError) || error instanceof UsageError) throw error;
      const message = isNamed.has(server) ? error.message : `a required dependency is refused: ${error.message}`;
      refused.set(server, { id: server.id, error: new RosterError(message, error.hint) });
    }
  }
  return { configured, refused: [...refused.values()] };
}

/** A warning when these servers are known to have more tools than the client takes. */
export function tooManyTools(client: Client, servers: readonly { id: string }[], catalog: Catalog): string | undefined {
  const { name, toolLimit = Number.POSITIVE_INFINITY } = client;
  const tools = servers.flatMap(({ id }) => toolsOfServer(catalog, id)).filter(({ blocked }) => !blocked);
  if (tools.length <= toolLimit) return undefined;
  return `these servers have ${tools.length} tools, and ${name} takes ${toolLimit}; choose fewer, or narrow some with "tool_access"`;
}
