import { posix, win32 } from 'node:path';
import { asList, type JsonObject } from '../core/json.ts';
import { programName } from '../model/launch/invocation.ts';

/** OpenCode has the program and its arguments in one list. */
export function programOf({ command }: JsonObject): string | undefined {
  const [program] = asList(command);
  return typeof program === 'string' ? program : undefined;
}

/** Keeps a full path to the same program. A client that is started from a dock often cannot find npx without one. */
export function withUsersProgram(entry: JsonObject, old: JsonObject): JsonObject {
  const path = programOf(old);
  if (path === undefined || !(posix.isAbsolute(path) || win32.isAbsolute(path))) return entry;
  const [, program, ...args] = programOf(entry) === 'cmd' ? asList(entry.args) : [];
  if (programName(path) === program) return { ...entry, command: path, args };
  if (programName(path) !== programOf(entry)) return entry;
  return { ...entry, command: Array.isArray(entry.command) ? entry.command.with(0, path) : path };
}
