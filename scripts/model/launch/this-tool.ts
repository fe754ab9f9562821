import { join, resolve } from 'node:path';
import { packageRoot } from '../../core/package.ts';
import type { Source } from '../types.generated.ts';
import { THIS_TOOL } from '../vocabulary.ts';

/** How another program starts this tool. */
export interface Launcher {
  /** The executable and its first arguments: `['mcp-roster']`, or the absolute paths of Node and of the script. */
  command: readonly [string, ...string[]];
  /** `['--root', folder]` or `['--catalog', fileOrUrl]`. */
  locator: readonly string[];
  /** Variables that it needs, whatever it starts. */
  env?: Readonly<Record<string, string>>;
}

export function isThisTool(source: Source): source is Extract<Source, { type: 'command' }> {
  return source.type === 'command' && source.command === THIS_TOOL;
}

/** This installation, by absolute paths: a client starts servers from any folder, and often without the shell's PATH. */
export function installedLauncher(locator: readonly string[] = []): Required<Launcher> {
  const { ROSTER_HOME: home } = process.env;
  return {
    command: [process.execPath, join(packageRoot, 'dist', 'cli.js')],
    locator,
    env: home ? { ROSTER_HOME: resolve(home) } : {},
  };
}

/** The executable that starts this tool with `args`, and the words that go before and after them. */
export function wordsAround(
  launcher: Launcher,
  args: readonly string[],
): { command: string; before: readonly string[]; after: readonly string[] } {
  const [command, ...script] = launcher.command;
  const hasLocator = args.some((word) => /^--(root|catalog)(=|$)/.test(word));
  // Node acts on an --env-file even after the script's name, unless "--" comes first.
  const needsSeparator = script.length > 0 && args.some((word) => word.startsWith('--env-file'));
  return { command, before: needsSeparator ? ['--', ...script] : script, after: hasLocator ? [] : launcher.locator };
}

interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** Makes a launch of `mcp-roster` start this installation. Any other launch stays as it is. */
export function withThisInstallation<T extends Launch>(launch: T, locator?: readonly string[]): T {
  if (launch.command !== THIS_TOOL) return launch;
  const launcher = installedLauncher(locator);
  const { command, before, after } = wordsAround(launcher, launch.args);
  return { ...launch, command, args: [...before, ...launch.args, ...after], env: { ...launcher.env, ...launch.env } };
}
