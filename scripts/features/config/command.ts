import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Client } from '../../clients/client.ts';
import { type ConfiguredServer, configureServer } from '../../clients/configure.ts';
import { formatConfig } from '../../clients/document.ts';
import { CLIENTS } from '../../clients/index.ts';
import type { ConfigOptions } from '../../clients/options.ts';
import { RosterError, UsageError } from '../../core/errors.ts';
import { own } from '../../core/json.ts';
import { statePath } from '../../core/user-folders.ts';
import { checkInputNames, type InputOptions, parseSettings } from '../../model/launch/given-inputs.ts';
import { installedLauncher } from '../../model/launch/this-tool.ts';
import { currentPlatform } from '../../model/platform.ts';
import { findServer, selectServers, withDependencies } from '../../model/selection.ts';
import type { CatalogServer, Platform } from '../../model/types.generated.ts';
import { findTokens } from '../../secrets/tokens.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { type CatalogOptions, type OpenCatalog, openCatalog } from '../../workspace/catalog-source.ts';
import { configPath } from './client-file.ts';
import { removeServers } from './remove.ts';
import { writeServers } from './write.ts';

export interface ConfigCommandOptions extends CatalogOptions, InputOptions {
  client: string;
  profile?: string;
  use?: string[];
  envFile?: string;
  write?: string | true;
  remove?: boolean;
}

export async function configCommand(ids: string[], options: ConfigCommandOptions, terminal: Terminal): Promise<void> {
  const client = CLIENTS.find(({ id }) => id === options.client) as Client;
  const opened = await openCatalog(options);
  const { catalog } = opened;
  const path = typeof options.write === 'string' ? options.write : configPath(client);
  if (path === options.write && findServer(catalog, path)) {
    throw new UsageError(`--write took "${path}" as its file`, `put ids before --write, or name the file ./${path}`);
  }
  if (options.remove) return removeServers(client, path, { catalog, ids, profile: options.profile }, terminal);

  const isEverything = ids.length === 0 && options.profile === undefined;
  const named = selectServers(catalog, ids, options.profile);
  const servers = configureAll(client, opened, named, options, isEverything, terminal);
  for (const server of servers) for (const message of server.warnings) terminal.warn(message);
  for (const server of servers) for (const message of server.notices) terminal.notice(message);
  if (!isThisSystem(options.platform) && servers.some((server) => server.usesLauncher)) {
    terminal.warn(`this config starts mcp-roster by its paths on this machine; change them for ${options.platform}`);
  }
  if (options.write === undefined) terminal.print(formatConfig(client, servers));
  else await writeServers(client, path, servers, catalog, terminal);
}

/** The named servers and their dependencies. A refusal stops everything, unless no server was asked for by name. */
function configureAll(
  client: Client,
  opened: OpenCatalog,
  named: CatalogServer[],
  options: ConfigCommandOptions,
  mayLeaveOut: boolean,
  terminal: Terminal,
): ConfiguredServer[] {
  const servers = withDependencies(opened.catalog, named);
  if (servers.length === 0) throw new UsageError('there are no servers to configure');
  const values = parseSettings(options.set);
  const given = [...Object.keys(values), ...(options.use ?? [])];
  checkInputNames(given, servers);
  checkSettings(values, servers, terminal);

  const shared: ConfigOptions = {
    values,
    use: options.use,
    platform: options.platform ?? currentPlatform(),
    pinPlatform: options.platform !== undefined,
    home: isThisSystem(options.platform) ? homedir() : undefined,
    root: opened.root,
    catalog: opened.catalog,
    envFile: options.envFile && resolve(options.envFile),
    launcher: installedLauncher(opened.locator),
    defaultEnvFile: (id) => statePath('env', `${id}.env`),
  };
  const isNamed = new Set(named);
  const leftOut = new Set<CatalogServer | undefined>();
  const configured: ConfiguredServer[] = [];
  for (const server of servers) {
    try {
      const missing = server.dependencies?.required?.find((id) => leftOut.has(findServer(opened.catalog, id)));
      if (missing) throw new RosterError(`${server.id} requires ${missing}`);
      // --source is about the servers that were asked for: a dependency need not offer that type.
      const source = isNamed.has(server) ? options.source : undefined;
      configured.push(configureServer(client, server, { ...shared, source }));
    } catch (error) {
      if (!(error instanceof RosterError) || error instanceof UsageError) throw error;
      const message = isNamed.has(server) ? error.message : `a required dependency is refused: ${error.message}`;
      if (!mayLeaveOut) throw new RosterError(message, error.hint);
      leftOut.add(server);
      terminal.warn(`left out: ${message}`);
    }
  }
  if (configured.length === 0) throw new RosterError('none of the servers can be configured');
  const used = new Set(configured.flatMap((server) => server.inputs));
  for (const name of given) if (!used.has(name)) terminal.warn(`${name} has no effect: no chosen source uses it`);
  return configured;
}

function checkSettings(values: Record<string, string[]>, servers: CatalogServer[], terminal: Terminal): void {
  for (const [name, given] of Object.entries(values)) {
    if (given.some((value) => /^\.\.?([\\/]|$)/.test(value))) {
      terminal.warn(`${name} is a relative path, which the server reads from whatever folder the client starts it in`);
    }
    const isSecret = servers.some(({ inputs }) => own(inputs, name)?.secret);
    if (!isSecret && given.every((value) => findTokens(value).length === 0)) continue;
    throw new UsageError(
      `${name} ${isSecret ? 'is a secret' : 'was given a credential'}, and --set would write it into the config`,
      `pass it by reference, with --use ${name}`,
    );
  }
}

function isThisSystem(platform: Platform | undefined): boolean {
  return platform === undefined || platform.split('-')[0] === currentPlatform().split('-')[0];
}
