import { statSync } from 'node:fs';
import { extname, isAbsolute, resolve } from 'node:path';
import type { McpServersEntry } from '../../formats/mcp-servers/entry.ts';
import { type InstallContext, type Installed, installFolder } from './install.ts';

type CommandEntry = Extract<McpServersEntry, { form: 'command' }>;

/** The command as it was given. It will start in a new folder, so paths relative to `base` are made absolute. */
export function installCommandEntry(entry: CommandEntry, base: string | undefined, context: InstallContext): Installed {
  const { command, args, env, cwd } = entry;
  if (cwd !== undefined) context.warn('"cwd" has no place in the output, so the server starts in its install_path');
  if (/^[\w.-]+ +\S/.test(command))
    context.warn('"command" is one executable, and no shell splits it; move the rest to "args"');
  const from = base === undefined ? undefined : resolve(base, cwd ?? '.');
  const anchored = (word: string): string => (from !== undefined && namesFile(from, word) ? resolve(from, word) : word);
  const path = installFolder(context, 'command');
  return { command: /[\\/]/.test(command) ? anchored(command) : command, args: args.map(anchored), env, path };
}

/** `./data` and `server.js` do when they exist. A bare word such as `build` may be a subcommand, so it never does. */
function namesFile(folder: string, word: string): boolean {
  if (isAbsolute(word)) return false;
  try {
    const stats = statSync(resolve(folder, word));
    return /^\.\.?([\\/]|$)/.test(word) || (stats.isFile() && (extname(word) !== '' || /[\\/]/.test(word)));
  } catch {
    return false;
  }
}
