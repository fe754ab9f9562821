import { posix, win32 } from 'node:path';
import type { Catalog, CatalogServer, Platform, Source } from '../../generated/types.ts';
import { RosterError } from '../core/errors.ts';
import { asList, type JsonObject, own } from '../core/json.ts';
import { listOf } from '../core/suggest.ts';
import { type LaunchPlan, type PlanOptions, planLaunch } from '../model/launch-plan.ts';
import { chooseSource } from '../model/platform.ts';
import { checkStatus } from '../model/selection.ts';
import { inputsUsedBy, mayBeUnset } from '../model/source-values.ts';
import { inputsOf, literalOf } from '../model/template.ts';
import type { Client } from './client.ts';
import { directServer, longTimeout, oauthSettings } from './direct.ts';
import { express, takesVariables } from './express.ts';
import { gatewayVariables, type Launcher, launcherServer, type Supply } from './launcher.ts';

export interface ConfigOptions extends PlanOptions {
  platform: Platform;
  launcher: Launcher;
  /** The source type that was asked for. */
  source?: Source['type'];
  /** Makes `run` choose its source for `platform` too, rather than for the machine it is on. */
  pinPlatform?: boolean;
  /** Takes every value from this file, in place of the client's references. */
  envFile?: string;
  /** Lets the gateway's entry name the variables that the catalog's remotes need. */
  catalog?: Catalog;
}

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

// A config that lists more is unreadable, and nears the size that Windows allows an environment.
const MAX_GATEWAY_VARIABLES = 100;

/** One server's entry for a client. Throws a `RosterError` when there can be none. */
export function configureServer(client: Client, server: CatalogServer, options: ConfigOptions): ConfiguredServer {
  const { id } = server;
  const warnings = [...asList(checkStatus(server))];
  const source = chooseSource(server, { platform: options.platform, type: options.source });
  const plan = planLaunch(server, source, options);
  const secret = plan.kind === 'remote' ? inputsOf(oauthSettings(server, options.use).clientSecret ?? []) : [];
  const inputs = [...new Set([...inputsUsedBy(source), ...secret])];
  const needed = [...new Set([...plan.inputs, ...secret])];
  checkPlan(server, source, plan, inputs, options);
  if (plan.kind === 'process') warnings.push(...plan.notices.map((text) => `${id}: ${text}`));

  const isSelf = source.type === 'command' && source.command === 'mcp-roster';
  const isGateway = isSelf && source.args?.[0] === 'gateway';
  const wanted = isGateway && options.catalog ? gatewayVariables(options.catalog) : [];
  const quiet = new Set(wanted.filter((name) => !needed.includes(name)));
  const context = { serverId: id, onWindows: options.platform.startsWith('windows'), quiet };
  const fromFile = options.envFile !== undefined || !takesVariables(client) || quiet.size > MAX_GATEWAY_VARIABLES;
  const supplyOf = (variables: string[]): Supply =>
    fromFile && variables.length > 0 ? { file: envFileOf(id, options) } : { variables };

  const directly = (): JsonObject | string => {
    if (options.envFile !== undefined && needed.length > 0) return 'its values come from a file';
    const direct = directServer(server, source, plan, options);
    if (typeof direct === 'string') return direct;
    const started =
      isSelf && 'args' in direct ? launcherServer(options.launcher, direct, supplyOf([...quiet])) : direct;
    const said = express(client, started, context);
    return typeof said === 'string' ? `${client.name} ${said}` : said;
  };
  const throughRun = (): JsonObject => {
    const run = {
      args: runArguments(id, inputs, options).map((word) => [word]),
      env: {},
      timeout: longTimeout(server),
    };
    const said = express(client, launcherServer(options.launcher, run, supplyOf([...needed, ...quiet])), context);
    if (typeof said !== 'string') return said;
    const hint =
      'the text is in a path or a --set value; a value can come from a file, with --use NAME --env-file FILE';
    throw new RosterError(`${id} cannot be written for ${client.name}, which ${said}`, hint);
  };

  const direct = directly();
  const entry = typeof direct === 'string' ? throughRun() : direct;
  const notices = typeof direct === 'string' ? [`${id} starts through "mcp-roster run", since ${direct}`] : [];
  const supplied = [...needed, ...quiet];
  const envFile = fromFile && supplied.length > 0 ? { path: envFileOf(id, options), names: supplied } : undefined;
  if (envFile) {
    const what = needed.length > 0 ? listOf(needed) : 'the secrets of its remotes';
    notices.push(`${id} reads ${what} from ${envFile.path}, as NAME=value lines`);
  } else if (needed.length > 0 && !client.prompts) {
    notices.push(`${id} needs ${listOf(needed)} in the environment that ${client.name} starts in`);
  }
  const unset = inputs.filter(
    (name) => mayBeUnset(server.inputs[name]) && !needed.includes(name) && !own(options.values, name),
  );
  if (unset.length > 0) notices.push(`${id} leaves out the optional ${listOf(unset)} (see --set and --use)`);
  const declare = envFile ? undefined : client.prompts?.declare;
  const prompts = declare ? needed.map((name) => declare(name, server.inputs[name] ?? {}, id)) : [];
  return { id, entry, prompts, inputs, usesLauncher: isSelf || entry !== direct, envFile, warnings, notices };
}

function checkPlan(
  server: CatalogServer,
  source: Source,
  plan: LaunchPlan,
  inputs: string[],
  { root }: ConfigOptions,
): void {
  // A published catalog has passed no rule of ours, and a "name" such as file:/etc/passwd would become a reference.
  const undeclared = inputs.find((name) => !own(server.inputs, name) || !/^[A-Z_][A-Z0-9_]*$/.test(name));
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
    ...['run', id],
    ...(options.pinPlatform ? ['--platform', options.platform] : []),
    ...(options.source ? ['--source', options.source] : []),
    ...inputs.flatMap((name) => asList(own(options.values, name)).flatMap((value) => ['--set', `${name}=${value}`])),
  ];
}

function envFileOf(id: string, { envFile, launcher, platform }: ConfigOptions): string {
  const toFillIn = platform.startsWith('windows') ? `C:\\path\\to\\${id}.env` : `/path/to/${id}.env`;
  return envFile ?? launcher.envFile?.(id) ?? toFillIn;
}
