import { join } from 'node:path';
import { compact } from '../core/json.ts';
import type { Client } from './client.ts';
import { commandEntry, NO_CWD, NO_OAUTH_SETTINGS, NO_SSE, settingsFolder } from './common.ts';

export const zed: Client = {
  id: 'zed',
  name: 'Zed',
  file: '~/.config/zed/settings.json',
  paths(machine) {
    const folder = machine.os === 'darwin' ? join(machine.home, '.config') : settingsFolder(machine);
    return [join(folder, machine.os === 'win32' ? 'Zed' : 'zed', 'settings.json')];
  },
  otherFiles: () => ['.zed/settings.json'],
  syntax: 'jsonc',
  key: 'context_servers',
  ownKeys: ['command', 'args', 'env', 'url', 'headers', 'oauth'],
  // It starts servers through the user's shell, and rewrites a leading $NAME for PowerShell, cmd and Nushell.
  expands: /^\$/,
  expandsOnWindows: /%\w+%/,
  local: (server, spell) => (server.cwd ? NO_CWD : commandEntry(server, spell)),
  remote({ transport, url, headers, oauth }, spell) {
    if (transport === 'sse') return NO_SSE;
    if (oauth.scopes || oauth.callbackPort) return NO_OAUTH_SETTINGS;
    return compact({
      url: spell.text(url),
      headers: spell.map(headers),
      oauth: compact({ client_id: spell.optional(oauth.clientId) }),
    });
  },
};
