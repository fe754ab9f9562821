import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Client, Machine } from './client.ts';
import { appSettingsFolder, commandEntry, localAppData, NO_CWD } from './common.ts';

/** Windows gives a packaged app, which it now usually is, its own copy of %APPDATA%. */
function packagedFolders(machine: Machine): string[] {
  const packages = join(localAppData(machine), 'Packages');
  const names = machine.os === 'win32' && existsSync(packages) ? readdirSync(packages).sort() : [];
  return names
    .filter((name) => name.startsWith('Claude_'))
    .map((name) => join(packages, name, 'LocalCache', 'Roaming'));
}

export const claudeDesktop: Client = {
  id: 'claude-desktop',
  name: 'Claude Desktop',
  file: 'claude_desktop_config.json',
  paths: (machine) =>
    [...packagedFolders(machine), appSettingsFolder(machine)].map((folder) =>
      join(folder, 'Claude', 'claude_desktop_config.json'),
    ),
  syntax: 'json',
  key: 'mcpServers',
  // It never writes the last three, which break the app when an entry keeps them.
  ownKeys: ['command', 'args', 'env', 'type', 'url', 'headers'],
  needsCmd: true,
  local: (server, spell) => (server.cwd ? NO_CWD : commandEntry(server, spell)),
  remote: () => 'takes no remote servers in its config',
};
