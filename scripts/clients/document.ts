import { formatJson, type JsonObject } from '../core/json.ts';
import { formatToml } from '../documents/format-toml.ts';
import type { Client } from './client.ts';
import type { ConfiguredServer } from './configure.ts';

/** A whole config file that holds only these servers. */
export function formatConfig(client: Client, servers: readonly ConfiguredServer[]): string {
  const prompts = client.prompts ? servers.flatMap((server) => server.prompts) : [];
  // With no prototype, each new key costs V8 no hidden class, and a site writes very many.
  const entries: JsonObject = Object.create(null);
  for (const { key, entry } of servers) entries[key] = entry;
  const config: JsonObject = {};
  config[client.key] = entries;
  if (client.prompts && prompts.length > 0) config[client.prompts.key] = prompts;
  return client.syntax === 'toml' ? formatToml(config) : formatJson(config);
}
