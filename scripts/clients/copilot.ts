import { join } from 'node:path';
import { compact } from '../core/json.ts';
import type { Client } from './client.ts';
import { commandEntry, NO_OAUTH_SETTINGS, referenceOr } from './common.ts';

export const copilot: Client = {
  id: 'copilot',
  name: 'Copilot CLI',
  file: '~/.copilot/mcp-config.json',
  paths: ({ home, env }) => [join(env.COPILOT_HOME || join(home, '.copilot'), 'mcp-config.json')],
  otherFiles: ({ home, env }) => [
    '.github/mcp.json',
    join(env.COPILOT_HOME || join(home, '.copilot'), 'installed-plugins', '**', '*mcp.json'),
  ],
  syntax: 'json',
  key: 'mcpServers',
  ownKeys: ['type', 'command', 'args', 'env', 'cwd', 'url', 'headers'],
  reference: (name) => `\${${name}}`,
  referenceOr,
  expands: /\$[\w{\0]/,
  filterKeys: { only: 'tools' },
  // It withholds GITHUB_TOKEN in some environments only.
  withheldVariables: [
    'GITHUB_PERSONAL_ACCESS_TOKEN',
    'GITHUB_TOKEN',
    'COPILOT_GITHUB_TOKEN',
    'OPENAI_API_KEY',
    'ANTHROPIC_API_KEY',
  ],
  matchesUrlPatterns: true,
  matchesRegistryNames: true,
  startsInProject: true,
  local: (server, spell) => ({
    type: 'stdio',
    ...commandEntry(server, spell),
    ...compact({ cwd: spell.optional(server.cwd) }),
    tools: ['*'],
  }),
  remote({ transport, url, headers, oauth }, spell) {
    if (Object.keys(oauth).length > 0) return NO_OAUTH_SETTINGS;
    const type = transport === 'sse' ? 'sse' : 'http';
    return compact({ type, url: spell.text(url), headers: spell.map(headers), tools: ['*'] });
  },
};
