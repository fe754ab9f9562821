import { join } from 'node:path';
import type { Client } from './client.ts';
import { commandEntry, NO_CWD, settingsFolder } from './common.ts';

export const claudeDesktop: Client = {
  id: 'claude-desktop',
  name: 'Claude Desktop',
  file: 'claude_desktop_config.json',
  paths(machine) {
    const folder =
      machine.os === 'darwin' ? join(machine.home, 'Library', 'Application Support') : settingsFolder(machine);
    return [join(folder, 'Claude', 'claude_desktop_config.json')];
  },
  syntax: 'json',
  key: 'mcpServers',
  // It never writes the last three, which break the app when an entry keeps them.
  ownKeys: ['command', 'args', 'env', 'type', 'url', 'headers'],
  needsCmd: true,
  local: (server, spell) => (server.cwd ? NO_CWD : commandEntry(server, spell)),
  remote: () => 'takes no remote servers in its config',
};
