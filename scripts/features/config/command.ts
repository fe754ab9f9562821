import type { Client } from '../../clients/client.ts';
import { configureAll, tooManyTools } from '../../clients/configure-all.ts';
import { formatConfig } from '../../clients/document.ts';
import { valuesForConfig } from '../../clients/given-values.ts';
import { CLIENTS } from '../../clients/index.ts';
import { RosterError, UsageError } from '../../core/errors.ts';
import { asList } from '../../core/json.ts';
import { listOf } from '../../core/words.ts';
import { findServer, selectServers, withDependencies } from '../../model/selection.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { type CatalogOptions, openCatalog } from '../../workspace/catalog-source.ts';
import { configPath } from './client-file.ts';
import { type ConfigFlags, configOptions, isThisSystem } from './options.ts';
import { removeServers } from './remove.ts';
import { writeServers } from './write.ts';

export interface ConfigCommandOptions extends CatalogOptions, ConfigFlags {
  client: string;
  profile?: string[];
  write?: string | true;
  remove?: boolean;
}

export async function configCommand(ids: string[], options: ConfigCommandOptions, terminal: Terminal): Promise<void> {
  const client = CLIENTS.find(({ id }) => id === options.client) as Client;
  if (options.registryNames && !client.matchesRegistryNames) {
    const others = CLIENTS.filter((other) => other.matchesRegistryNames).map(({ id }) => id);
    throw new UsageError(`--registry-names goes with --client ${listOf(others, 'or')}`);
  }
  const opened = await openCatalog({ ...options, keepsCopy: options.write !== undefined });
  const { catalog } = opened;
  const path = typeof options.write === 'string' ? options.write : configPath(client);
  if (path === options.write && findServer(catalog, path)) {
    throw new UsageError(`--write took "${path}" as its file`, `put ids before --write, or name the file ./${path}`);
  }
  if (options.remove) return removeServers(client, path, { catalog, ids, profile: options.profile }, terminal);

  const named = selectServers(catalog, ids, options.profile);
  const wanted = withDependencies(catalog, named);
  if (wanted.length === 0) throw new UsageError('there are no servers to configure');
  const values = valuesForConfig(options, wanted, terminal.warn);
  const { configured: servers, refused } = configureAll(client, named, {
    ...configOptions(opened, options),
    values,
  });
  // A refusal stops everything, unless no server was asked for by name.
  const [refusal] = refused;
  if (refusal && (ids.length > 0 || options.profile !== undefined)) throw refusal.error;
  for (const { error } of refused) terminal.warn(`left out: ${error.message}`);
  if (servers.length === 0) throw new RosterError('none of the servers can be configured', refusal?.error.hint);

  const used = new Set(servers.flatMap((server) => server.inputs));
  for (const name of [...Object.keys(values), ...(options.use ?? [])]) {
    if (!used.has(name)) terminal.warn(`${name} has no effect: no chosen source uses it`);
  }
  for (const message of servers.flatMap((server) => server.warnings)) terminal.warn(message);
  for (const message of asList(tooManyTools(client, servers, catalog))) terminal.warn(message);
  for (const message of servers.flatMap((server) => server.notices)) terminal.notice(message);
  if (!options.portable && !isThisSystem(options.platform) && servers.some((server) => server.usesLauncher)) {
    terminal.warn(`this config starts mcp-roster by its paths on this machine; change them for ${options.platform}`);
  }
  if (options.write === undefined) terminal.print(formatConfig(client, servers));
  else await writeServers(client, path, servers, opened, terminal);
}
