import type { Catalog } from '../../generated/types.ts';
import { mapValues } from '../core/json.ts';
import { isStartable } from '../model/selection.ts';
import { inputsUsedBy } from '../model/source-values.ts';
import { inputsOf, parseTemplate, type Template } from '../model/template.ts';
import type { LocalServer } from './client.ts';

/** How a config starts this tool. */
export interface Launcher {
  /** The executable and its first arguments: `['mcp-roster']`, or the absolute paths of Node and of the script. */
  command: readonly [string, ...string[]];
  /** `['--root', folder]` or `['--catalog', fileOrUrl]`. */
  locator: readonly [string, string];
  /** Variables that it needs, whatever it starts. */
  env?: Readonly<Record<string, string>>;
  /** The file that holds a server's values when the client cannot pass them. Without this, a path to fill in. */
  envFile?(serverId: string): string;
}

/** How a launcher gets the values that its config does not hold: from these variables, or from this file. */
export type Supply = { variables: readonly string[] } | { file: string };

/** This tool, started with these arguments. */
export function launcherServer(launcher: Launcher, own: Omit<LocalServer, 'command'>, supply: Supply): LocalServer {
  const [command, ...leading] = launcher.command;
  const words = (texts: readonly string[]): Template[] => texts.map((text) => [text]);
  const hasLocator = own.args.some(([first]) => /^--(root|catalog)(=|$)/.test(String(first)));
  const variables = 'variables' in supply ? supply.variables : [];
  return {
    ...own,
    command: [command],
    args: [
      // Node acts on an --env-file even after the script's name, unless "--" comes first.
      ...words('file' in supply && leading.length > 0 ? ['--', ...leading] : leading),
      ...own.args,
      ...words(hasLocator ? [] : launcher.locator),
      ...words('file' in supply ? ['--env-file', supply.file] : []),
    ],
    env: {
      ...Object.fromEntries(variables.map((input) => [input, [{ input }]])),
      ...mapValues(launcher.env ?? {}, (value) => [value]),
      ...own.env,
    },
  };
}

/** The variables that the gateway may need: the inputs of the catalog's remotes. */
export function gatewayVariables(catalog: Catalog): string[] {
  const names = catalog.servers.filter(isStartable).flatMap(({ sources, auth, inputs }) => {
    const remotes = sources.filter((source) => source.type === 'remote');
    const forSignIn = remotes.length > 0 ? inputsOf(parseTemplate(auth?.client_secret ?? '')) : [];
    return [...remotes.flatMap(inputsUsedBy), ...forSignIn].filter((name) => Object.hasOwn(inputs, name));
  });
  return [...new Set(names)].sort();
}
