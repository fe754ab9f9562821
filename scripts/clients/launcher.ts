import { mapValues } from '../core/json.ts';
import type { Template } from '../model/template.ts';
import type { Source } from '../model/types.generated.ts';
import type { LocalServer } from './client.ts';
import type { Launcher } from './options.ts';

export function isThisTool(source: Source): source is Extract<Source, { type: 'command' }> {
  return source.type === 'command' && source.command === 'mcp-roster';
}

/** This tool, started with these arguments. It gets `variables` from `file`, or else by reference. */
export function launcherServer(
  launcher: Launcher,
  own: Omit<LocalServer, 'command'>,
  variables: readonly string[],
  file?: string,
): LocalServer {
  const [command, ...leading] = launcher.command;
  const words = (texts: readonly string[]): Template[] => texts.map((text) => [text]);
  const hasLocator = own.args.some(([first]) => /^--(root|catalog)(=|$)/.test(String(first)));
  const hasEnvFile = Boolean(file) || own.args.some(([first]) => String(first).startsWith('--env-file'));
  return {
    ...own,
    command: [command],
    args: [
      // Node acts on an --env-file even after the script's name, unless "--" comes first.
      ...words(hasEnvFile && leading.length > 0 ? ['--', ...leading] : leading),
      ...own.args,
      ...words(hasLocator ? [] : launcher.locator),
      ...words(file ? ['--env-file', file] : []),
    ],
    env: {
      ...Object.fromEntries((file ? [] : variables).map((input) => [input, [{ input }]])),
      ...mapValues(launcher.env ?? {}, (value) => [value]),
      ...own.env,
    },
  };
}
