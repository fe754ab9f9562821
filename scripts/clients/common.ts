import { join } from 'node:path';
import { compact, type JsonObject } from '../core/json.ts';
import type { LocalServer, Machine, Obstacle, Spelling } from './client.ts';

/** Text that opens a `${…}` reference, alone or once the reference after it has been filled in. */
export const DOLLAR_BRACE = /\$[{\0]/;

export const NO_CWD: Obstacle = 'cannot set a working folder';
export const NO_SSE: Obstacle = 'cannot connect over SSE';
export const NO_OAUTH_SETTINGS: Obstacle = "has no place for the entry's OAuth settings";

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
