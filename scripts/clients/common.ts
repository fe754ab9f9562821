import { homedir } from 'node:os';
import { join } from 'node:path';
import { compact, type JsonObject } from '../core/json.ts';
import type { Template } from '../model/template.ts';
import type { Client, LocalServer, Machine, Obstacle, Spelling } from './client.ts';

/** Text that opens a `${…}` reference, alone or once the reference after it has been filled in. */
export const DOLLAR_BRACE = /\$[{\0]/;

export const NO_CWD: Obstacle = 'cannot set a working folder';
export const NO_VARIABLE_IN_COMMAND: Obstacle = 'cannot put a variable in a command';
export const NO_VARIABLE_IN_ADDRESS: Obstacle = 'cannot put a variable in an address';
export const NO_SSE: Obstacle = 'cannot connect over SSE';
export const NO_OAUTH_SETTINGS: Obstacle = "has no place for the entry's OAuth settings";

export function referenceOr(name: string, fallback: string): string {
  return `\${${name}:-${fallback}}`;
}

/** Whether no reference stands before an address's path. */
export function hasFixedHost([start, ...rest]: Template): boolean {
  return typeof start === 'string' && (rest.length === 0 || /^\w+:\/\/[^/]+\//.test(start));
}

/** The `command`, `args` and `env` that most clients share. */
export function commandEntry({ command, args, env }: LocalServer, spell: Spelling): JsonObject {
  return { command: spell.text(command), args: spell.list(args), ...compact({ env: spell.map(env) }) };
}

/** The folder in which desktop programs keep their settings, on Windows and on Linux. */
export function settingsFolder({ os, home, env }: Machine): string {
  return os === 'win32'
    ? env.APPDATA || join(home, 'AppData', 'Roaming')
    : env.XDG_CONFIG_HOME || join(home, '.config');
}

/** The same, for programs that follow macOS's own convention there. */
export function appSettingsFolder(machine: Machine): string {
  return machine.os === 'darwin' ? join(machine.home, 'Library', 'Application Support') : settingsFolder(machine);
}

/** Where Windows keeps what does not follow a user to another machine. */
export function localAppData({ home, env }: Machine): string {
  return env.LOCALAPPDATA || join(home, 'AppData', 'Local');
}

export function thisMachine(): Machine {
  return { os: process.platform, home: homedir(), env: process.env };
}

/** Where a client may keep its file on a system, as a person would write that. */
export function shownPaths(client: Client, os: NodeJS.Platform): string[] {
  const paths = client.paths?.({ os, home: '~', env: { APPDATA: '%APPDATA%' } }) ?? [client.file];
  return paths.map((path) => path.replaceAll('\\', '/'));
}
