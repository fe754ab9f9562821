import { posix, win32 } from 'node:path';
import { RosterError } from '../core/errors.ts';
import { asList, type JsonObject, mapValues, own } from '../core/json.ts';
import { type LaunchPlan, planLaunch } from '../model/launch/plan.ts';
import { isRequired } from '../model/launch/source-values.ts';
import { isThisTool, type Launcher } from '../model/launch/this-tool.ts';
import { isWindows } from '../model/platform.ts';
import { checkStatus } from '../model/selection.ts';
import { officialNameOf } from '../model/server-id.ts';
import { isInputName, literalOf, type Template } from '../model/template.ts';
import { chooseGatedSource, ToolGate } from '../model/tool-gate.ts';
import type { CatalogServer, Source } from '../model/types.generated.ts';
import type { Client } from './client.ts';
import { takesVariables, toClientEntry } from './client-entry.ts';
import { hasFixedHost } from './common.ts';
import { directServer, longTimeout } from './direct.ts';
import { launcherServer } from './launcher.ts';
import type { ConfigOptions } from './options.ts';
import { keyOfId } from './server-keys.ts';
import { describeSupply, type Needs, needsOf, planSupply } from './supply.ts';
import { nativeFilter } from './tool-filter.ts';

export interface ConfiguredServer {
  id: string;
  /** Its name in the client's file. */
  key: string;
  source: Source;
  entry: JsonObject;
  /** The questions that the client is to ask for it. */
  prompts: JsonObject[];
  /** The inputs that its source uses. */
  inputs: string[];
  /** Whether the client starts this tool for it. */
  usesLauncher: boolean;
  /** Whether the client's own tool filter does the blocking. */
  hasOwnFilter: boolean;
  /** The file that the user has to fill in. */
  envFile?: { path: string; names: string[] };
  warnings: string[];
  notices: string[];
}

/** What is the same for every client. */
export interface PlannedServer {
  server: CatalogServer;
  options: ConfigOptions;
  deprecation: string | undefined;
  gate: ToolGate;
  source: Source;
  plan: LaunchPlan;
  needs: Needs;
}

export function planServer(server: CatalogServer, given: ConfigOptions): PlannedServer {
  const { inputs } = server;
  const fromEnvironment = Object.keys(inputs).filter((name) => inputs[name]?.from_env);
  const options = { ...given, use: [...(given.use ?? []), ...fromEnvironment] };
  const deprecation = checkStatus(server);
  const gate = new ToolGate(options.catalog, server);
  const source = chooseGatedSource(server, gate, { platform: options.platform, type: options.source });
  const plan = planLaunch(server, source, options);
  const needs = needsOf(server, source, plan, options);
  checkPlan(server, source, plan, needs.inputs, options);
  return { server, options, deprecation, gate, source, plan, needs };
}

/** One server's entry for a client. Throws a `RosterError` when there can be none. */
export function configureServer(client: Client, server: CatalogServer, options: ConfigOptions): ConfiguredServer {
  return configurePlanned(client, planServer(server, options));
}

export function configurePlanned(client: Client, planned: PlannedServer): ConfiguredServer {
  const { server, options, deprecation, gate, source, plan, needs } = planned;
  const { id, inputs } = server;
  const supply = planSupply(client, id, needs, options);
  const forLauncher = takesVariables(client) ? (options.launcherVariables ?? []) : [];
  const variables = [...supply.needed, ...supply.quiet];
  const context = {
    serverId: id,
    onWindows: isWindows(options.platform),
    quiet: new Set([...supply.quiet, ...forLauncher]),
    inputs,
  };

  const directly = (): JsonObject | string => {
    const filter = nativeFilter(client, gate);
    if (!filter) return gate.reason ?? '';
    if (supply.withheld) return `${client.name} passes ${supply.withheld} to no server`;
    const mustBeGivenFile = options.envFile !== undefined && supply.needed.length > 0;
    const mustFindFile = options.isPortable && supply.file !== undefined && isThisTool(source);
    if (mustBeGivenFile || mustFindFile) return 'its values come from a file';
    let direct = directServer(server, source, plan, options);
    if (typeof direct === 'string') return direct;
    if (options.isPortable && client.matchesUrlPatterns && 'url' in direct && !isExactUrl(direct.url)) {
      return 'an allow-list could not match its address exactly';
    }
    if (isThisTool(source) && 'args' in direct) {
      direct = launcherServer(
        launcherOf(id, 'it is this tool', options),
        direct,
        [...(supply.file === undefined ? supply.quiet : []), ...forLauncher],
        supply.file,
      );
    }
    const entry = toClientEntry(client, direct, context);
    return typeof entry === 'string' ? `${client.name} ${entry}` : Object.assign(entry, filter);
  };
  const throughRun = (reason: string): JsonObject => {
    const args = runArguments(id, supply.inputs, options).map((word) => [word]);
    const run = { args, env: {}, timeout: longTimeout(server) };
    const named = [...(supply.file === undefined ? variables : []), ...forLauncher];
    const launch = launcherServer(
      launcherOf(id, reason, options),
      run,
      named,
      options.isPortable ? undefined : supply.file,
    );
    // To `run`, an empty value is none, and it knows the defaults.
    const withoutDefaults = mapValues(inputs, (input) => ({ from_env: input.from_env, required: isRequired(input) }));
    const entry = toClientEntry(client, launch, { ...context, inputs: withoutDefaults });
    if (typeof entry !== 'string') return entry;
    const hint =
      'the text is in a path or a --set value; a value can come from a file, with --use NAME --env-file FILE';
    throw new RosterError(`${id} cannot be written for ${client.name}, which ${entry}`, hint);
  };

  const direct = directly();
  const isDirect = typeof direct !== 'string';
  const key = options.registryNames ? officialNameOf(server, options.catalog.namespace) : keyOfId(client, id);
  const entry = isDirect ? direct : throughRun(direct);
  const asked = client.prompts?.referencedIn(JSON.stringify(entry));
  const declare = client.prompts?.declare;
  const prompts = declare ? supply.needed.map((name) => declare(name, inputs[name] ?? {}, id)) : [];
  return {
    id,
    key,
    source,
    entry,
    prompts: prompts.filter((prompt) => asked?.has(String(prompt.id))),
    inputs: supply.inputs,
    usesLauncher: isThisTool(source) || !isDirect,
    hasOwnFilter: isDirect && gate.reason !== undefined,
    envFile: supply.file === undefined ? undefined : { path: supply.file, names: variables },
    warnings: [
      ...asList(deprecation),
      ...(plan.kind === 'process' ? plan.notices.map((text) => `${id}: ${text}`) : []),
    ],
    notices: [
      ...(key === id || options.registryNames
        ? []
        : [`${id} is written as ${key}, since ${client.name} reserves its name`]),
      ...(isDirect ? [] : [`${id} starts through "mcp-roster run", since ${direct}`]),
      ...describeSupply(client, id, supply, !isDirect),
    ],
  };
}

/** In an allow-list * is a wildcard, and an item whose host comes from a variable may be ignored. */
function isExactUrl(url: Template): boolean {
  return hasFixedHost(url) && !url.some((part) => typeof part === 'string' && part.includes('*'));
}

function launcherOf(id: string, reason: string, { launcher }: ConfigOptions): Launcher {
  if (launcher) return launcher;
  const message = `${id} needs a launcher, since ${reason}, and that needs the address of the catalog`;
  throw new RosterError(message, 'give --catalog URL, or set "catalog_url" in registry/config.yaml');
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
