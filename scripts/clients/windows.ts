import { own } from '../core/json.ts';
import { usesFolder, valuesOf } from '../model/launch/source-values.ts';
import { literalOf } from '../model/template.ts';
import type { CatalogServer } from '../model/types.generated.ts';
import type { Client, LocalServer, Obstacle } from './client.ts';

// Any other command may be a batch file, as npx and dnx are.
const EXECUTABLE = /(\.exe|(^|[\\/])(node(js)?|docker|uvx?|py|python3?|dotnet|java|deno|bun|cmd|powershell|pwsh))$/i;
const CMD_SYNTAX = /[&|<>^%!"()\r\n]/;

/**
 * The server as a client on Windows has to start it. cmd.exe reads a batch file's arguments as a command line, and no
 * quoting that a config can hold stops it, so only arguments that are known to be plain may go that way.
 */
export function forWindows(client: Client, server: LocalServer): LocalServer | Obstacle {
  const command = literalOf(server.command);
  if (command !== undefined && EXECUTABLE.test(command)) return server;
  const words = [server.command, ...server.args].map(literalOf);
  if (words.some((word) => word === undefined || CMD_SYNTAX.test(word))) {
    return 'would let cmd.exe interpret an argument';
  }
  if (!client.needsCmd) return server;
  if (/[\s/,;=]/.test(command ?? '')) return 'cannot give this path to cmd.exe';
  return { ...server, command: ['cmd'], args: [['/c'], server.command, ...server.args] };
}

/**
 * Whether a server starts from a remote that has no list of values and no folder in it. Windows then changes its entry
 * only in a launcher, or for a client that `expandsOnWindows`.
 */
export function isPlainRemote({ sources: [first], inputs }: CatalogServer): boolean {
  if (first?.type !== 'remote') return false;
  return valuesOf(first).every(
    (value) => !usesFolder(value) && !value.inputs.some((name) => own(inputs, name)?.multiple),
  );
}
