import { join } from 'node:path';
import type { Machine } from './client.ts';
import { appSettingsFolder, localAppData, settingsFolder } from './common.ts';

/** The files of clients that `audit` reads, and `config` does not write. `*` stands for any name. */
export function filesOfOtherClients(machine: Machine): string[] {
  const { os, home } = machine;
  const onWindows = os === 'win32';
  const extensions = join(appSettingsFolder(machine), '*', 'User', 'globalStorage');
  return [
    // Antigravity
    join(home, '.gemini', 'config', 'mcp_config.json'),
    join(home, '.gemini', 'antigravity', 'mcp_config.json'),
    '.agents/mcp_config.json',
    // Cline, also as an extension of VS Code and its forks
    join(home, '.cline', 'data', 'settings', 'cline_mcp_settings.json'),
    join(extensions, 'saoudrizwan.claude-dev', 'settings', 'cline_mcp_settings.json'),
    // Continue
    join(home, '.continue', 'config.yaml'),
    ...[join(home, '.continue'), '.continue'].flatMap((folder) =>
      ['*.yaml', '*.yml', '*.json'].map((name) => join(folder, 'mcpServers', name)),
    ),
    // Goose
    join(settingsFolder(machine), ...(onWindows ? ['Block', 'goose', 'config'] : ['goose']), 'config.yaml'),
    // JetBrains: Copilot, and Junie
    join(onWindows ? localAppData(machine) : settingsFolder(machine), 'github-copilot', 'intellij', 'mcp.json'),
    join(home, '.junie', 'mcp', 'mcp.json'),
    '.junie/mcp/mcp.json',
  ];
}
