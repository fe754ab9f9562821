import { posix, win32 } from 'node:path';
import { RosterError } from '../core/errors.ts';
import { asList, type JsonObject, own } from '../core/json.ts';
import { type LaunchPlan, planLaunch } from '../model/launch/plan.ts';
import { isThisTool } from '../model/launch/this-tool.ts';
import { chooseSource } from '../model/platform.ts';
import { checkStatus } from '../model/selection.ts';
import { isInputName, literalOf } from '../model/template.ts';
import type { CatalogServer, Source } from '../model/types.generated.ts';
import type { Client } from './client.ts';
import { toClientEntry } from './client-entry.ts';
import { directServer, longTimeout } from './direct.ts';
import { launcherServer } from './launcher.ts';
import type { ConfigOptions } from './options.ts';
import { describeSupply, planSupply } from './supply.ts';

export interface ConfiguredServer {
  id: string;
  entry: JsonObject;
  /** The questions that the client is to ask for it. */
  prompts: JsonObject[];
  /** The inputs that its source uses. */
  inputs: string[];
  /** Whether the client starts this tool for it. */
  usesLauncher: boolean;
  /** The file that the user has to fill in. */
  envFile?: { path: string; names: string[] };
  warnings: string[];
  notices: string[];
}

/** One server's entry for a client. Throws a `RosterError` when there can be none. */
export function configureServer(client: Client, server: CatalogServer, options: ConfigOptions): ConfiguredServer {
  const { id } = server;
  const deprecation = checkStatus(server);
  const source = chooseSource(server, { platform: options.platform, type: options.source });
  const plan = planLaunch(server, source, options);
  const supply = planSupply(client, server, source, plan, options);
  checkPlan(server, source, plan, supply.inputs, options);
  const context = { serverId: id, onWindows: options.platform.startsWith('windows'), quiet: new Set(supply.quiet) };

  const directly = (): JsonObject | string => {
    if (options.envFile !== undefined && supply.needed.length > 0) return 'its values come from a file';
    let direct = directServer(server, source, plan, options);
    if (typeof direct === 'string') return direct;
    if (isThisTool(source) && 'args' in direct)
      direct = launcherServer(options.launcher, direct, supply.quiet, supply.file);
    const entry = toClientEntry(client, direct, context);
    return typeof entry === 'string' ? `${client.name} ${entry}` : entry;
  };
  const throughRun = (): JsonObject => {
    const args = runArguments(id, supply.inputs, options).map((word) => [word]);
    const run = { args, env: {}, timeout: longTimeout(server) };
    const entry = toClientEntry(client, launcherServer(options.launcher, run, variables, supply.file), context);
    if (typeof entry !== 'string') return entry;
    const hint =
      'the text is in a path or a --set value; a value can come from a file, with --use NAME --env-file FILE';
    throw new RosterError(`${id} cannot be written for ${client.name}, which ${entry}`, hint);
  };

  const variables = [...supply.needed, ...supply.quiet];
  const direct = directly();
  const reason = typeof direct === 'string' ? [`${id} starts through "mcp-roster run", since ${direct}`] : [];
  const declare = supply.file === undefined ? client.prompts?.declare : undefined;
  return {
    id,
    entry: typeof direct === 'string' ? throughRun() : direct,
    prompts: declare ? supply.needed.map((name) => declare(name, server.inputs[name] ?? {}, id)) : [],
    inputs: supply.inputs,
    usesLauncher: isThisTool(source) || reason.length > 0,
    envFile: supply.file === undefined ? undefined : { path: supply.file, names: variables },
    warnings: [
      ...asList(deprecation),
      ...(plan.kind === 'process' ? plan.notices.map((text) => `${id}: ${text}`) : []),
    ],
    notices: [...reason, ...describeSupply(client, id, supply, reason.length > 0)],
  };
}

function checkPlan(
  server: CatalogServer,
  source: Source,
  plan: LaunchPlan,
  inputs: string[],
  { root }: ConfigOptions,
): void {
  // A published catalog has passed no rule of ours, and a "name" such as file:/etc/passwd would become a reference.
  const undeclared = inputs.find((name) => !own(server.inputs, name) || !isInputName(name));
  if (undeclared !== undefined)
    throw new RosterError(`${server.id} uses "${undeclared}", which is not among its inputs`);
  if (root !== undefined || source.type !== 'command' || plan.kind !== 'process') return;
  const cwd = plan.cwd && literalOf(plan.cwd);
  const isInRegistry = cwd === undefined ? !plan.cwd && /^\.\.?\//.test(source.command) : isRelative(cwd);
  if (isInRegistry) {
    throw new RosterError(`${server.id} starts from files in its registry`, 'use a checkout, with --root');
  }
}

function isRelative(path: string): boolean {
  return !(posix.isAbsolute(path) || win32.isAbsolute(path) || path.startsWith('~'));
}

function runArguments(id: string, inputs: string[], options: ConfigOptions): string[] {
  return [
    'run',
    id,
    ...(options.pinPlatform ? ['--platform', options.platform] : []),
    ...(options.source ? ['--source', options.source] : []),
    ...inputs.flatMap((name) => asList(own(options.values, name)).flatMap((value) => ['--set', `${name}=${value}`])),
  ];
}
