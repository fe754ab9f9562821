import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { compact } from '../core/json.ts';
import type { Client } from './client.ts';
import { commandEntry, DOLLAR_BRACE, NO_CWD, NO_OAUTH_SETTINGS, settingsFolder } from './common.ts';

export const windsurf: Client = {
  id: 'windsurf',
  name: 'Windsurf',
  file: '~/.codeium/windsurf/mcp_config.json',
  // It is now Devin Desktop, whose newer agent reads a file of its own.
  paths(machine) {
    const moved = join(settingsFolder(machine), 'devin', 'mcp_config.json');
    const former = join(machine.home, '.codeium', 'windsurf', 'mcp_config.json');
    return existsSync(dirname(moved)) ? [moved, former] : [former, moved];
  },
  syntax: 'json',
  key: 'mcpServers',
  ownKeys: ['command', 'args', 'env', 'serverUrl', 'url', 'headers'],
  reference: (name) => `\${env:${name}}`,
  expands: DOLLAR_BRACE,
  needsCmd: true,
  toolLimit: 100,
  local: (server, spell) => (server.cwd ? NO_CWD : commandEntry(server, spell)),
  remote({ url, headers, oauth }, spell) {
    if (Object.keys(oauth).length > 0) return NO_OAUTH_SETTINGS;
    return compact({ serverUrl: spell.text(url), headers: spell.map(headers) });
  },
};
