import { own } from '../core/json.ts';
import { listOf } from '../core/words.ts';
import type { LaunchPlan } from '../model/launch/plan.ts';
import { inputsUsedBy, isRequired, mayBeUnset } from '../model/launch/source-values.ts';
import { isGateway } from '../model/launch/this-tool.ts';
import { isWindows } from '../model/platform.ts';
import { isStartable } from '../model/selection.ts';
import { inputsOf, isInputName, parseTemplate } from '../model/template.ts';
import type { Catalog, CatalogServer, Source } from '../model/types.generated.ts';
import type { Client } from './client.ts';
import { takesVariables } from './client-entry.ts';
import { oauthSettings } from './direct.ts';
import type { ConfigOptions } from './options.ts';

/** The values that a server's config does not hold, whatever the client. */
export interface Needs {
  /** Every input that the source uses. */
  inputs: string[];
  /** Those that the user supplies when it starts. */
  needed: string[];
  /** Those of `needed` that the environment decides, and may leave unset. */
  unsettable: string[];
  /** The optional ones that are left out. */
  leftOut: string[];
  /** For the gateway: variables that it needs only once a server is enabled. */
  quiet: string[];
}

/** How a server gets them. */
interface Supply extends Needs {
  /** The file that holds `needed` and `quiet`, when they do not pass through the client. */
  file?: string;
  /** One of `needed` that the client would not pass on. */
  withheld?: string;
}

// A config that lists more is unreadable, and nears the size that Windows allows an environment.
const MAX_GATEWAY_VARIABLES = 100;

export function needsOf(server: CatalogServer, source: Source, plan: LaunchPlan, options: ConfigOptions): Needs {
  const forSignIn = plan.kind === 'remote' ? inputsOf(oauthSettings(server, options.use).clientSecret ?? []) : [];
  const inputs = [...new Set([...inputsUsedBy(source), ...forSignIn])];
  // Every client passes PATH on by itself, and VS Code cannot be told to.
  const needed = [...new Set([...plan.inputs, ...forSignIn])].filter((name) => name !== 'PATH');
  const unsettable = needed.filter((name) => {
    const input = own(server.inputs, name);
    return input?.from_env && !isRequired(input);
  });
  const leftOut = inputs.filter(
    (name) => mayBeUnset(own(server.inputs, name)) && !needed.includes(name) && !own(options.values, name),
  );
  const quiet = (isGateway(source) ? gatewayVariables(options.catalog) : []).filter((name) => !needed.includes(name));
  return { inputs, needed, unsettable, leftOut, quiet };
}

export function planSupply(client: Client, id: string, needs: Needs, options: ConfigOptions): Supply {
  const { needed, quiet } = needs;
  const withheld = needed.find((name) => client.withheldVariables?.includes(name));
  const canRefer = takesVariables(client) && withheld === undefined;
  const byReference = options.envFile === undefined && canRefer && quiet.length <= MAX_GATEWAY_VARIABLES;
  const file = byReference || needed.length + quiet.length === 0 ? undefined : envFileOf(id, options);
  return { ...needs, file, withheld };
}

/** What the user has to do, or might want to. */
export function describeSupply(client: Client, id: string, supply: Supply, throughRun: boolean): string[] {
  const { needed, unsettable, leftOut, quiet, file } = supply;
  const lines: string[] = [];
  const what = needed.length > 0 ? listOf(needed) : 'the inputs of the remotes that it enables';
  const readsEnvironment = needed.length > 0 ? !client.prompts : quiet.length > 0;
  if (file !== undefined) lines.push(`${id} reads ${what} from ${file}, as NAME=value lines`);
  else if (readsEnvironment) {
    const place = `the environment that ${client.name} starts in`;
    const required = needed.filter((name) => !unsettable.includes(name));
    if (unsettable.length === 0) lines.push(`${id} needs ${what} in ${place}`);
    else if (required.length > 0) lines.push(`${id} needs ${listOf(required)} in ${place}`);
    if (unsettable.length > 0) lines.push(`${id} uses ${listOf(unsettable)} if set in ${place}`);
  }
  if (leftOut.length === 0) return lines;
  const optional = `the optional ${listOf(leftOut)}`;
  // `run` looks for every input, whether or not the config names it.
  const outcome = throughRun ? `takes ${optional} only if run finds a value` : `leaves out ${optional}`;
  return [...lines, `${id} ${outcome} (see --set and --use)`];
}

function envFileOf(id: string, { envFile, defaultEnvFile, platform }: ConfigOptions): string {
  const toFillIn = isWindows(platform) ? `C:\\path\\to\\${id}.env` : `/path/to/${id}.env`;
  return envFile ?? defaultEnvFile?.(id) ?? toFillIn;
}

/** The variables that the gateway may need: the inputs of the catalog's remotes. */
function gatewayVariables(catalog: Catalog): string[] {
  const names = catalog.servers.filter(isStartable).flatMap(({ sources, auth, inputs }) => {
    const remotes = sources.filter((source) => source.type === 'remote');
    const forSignIn = remotes.length > 0 ? inputsOf(parseTemplate(auth?.client_secret ?? '')) : [];
    return [...remotes.flatMap(inputsUsedBy), ...forSignIn].filter((name) => Object.hasOwn(inputs, name));
  });
  return [...new Set(names)].filter(isInputName).sort();
}
