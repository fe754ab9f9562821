import { stringify } from 'smol-toml';
import { formatJson } from '../core/json.ts';
import type { Client } from './client.ts';
import type { ConfiguredServer } from './configure.ts';

/** A whole config file that holds only these servers. */
export function formatConfig(client: Client, servers: readonly ConfiguredServer[]): string {
  const prompts = servers.flatMap((server) => server.prompts);
  const config = {
    [client.key]: Object.fromEntries(servers.map(({ key, entry }) => [key, entry])),
    ...(client.prompts && prompts.length > 0 && { [client.prompts.key]: prompts }),
  };
  return client.syntax === 'toml' ? `${stringify(config).trimEnd()}\n` : formatJson(config);
}
