import { join, resolve } from 'node:path';
import { packageRoot } from '../../core/package.ts';
import { THIS_TOOL } from '../vocabulary.ts';
import { type Launcher, wordsAround } from './this-tool.ts';

/** This installation, by absolute paths: a client starts servers from any folder, and often without the shell's PATH. */
export function installedLauncher(locator: readonly string[] = []): Required<Launcher> {
  const { ROSTER_HOME: home } = process.env;
  return {
    command: [process.execPath, join(packageRoot, 'dist', 'cli.js')],
    locator,
    env: home ? { ROSTER_HOME: resolve(home) } : {},
  };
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
