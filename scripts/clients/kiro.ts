import { join } from 'node:path';
import { compact } from '../core/json.ts';
import { inputsOf } from '../model/template.ts';
import type { Client } from './client.ts';
import {
  commandEntry,
  DOLLAR_BRACE,
  NO_CWD,
  NO_OAUTH_SETTINGS,
  NO_SSE,
  NO_VARIABLE_IN_ADDRESS,
  NO_VARIABLE_IN_COMMAND,
} from './common.ts';

// Its docs show references only in `env` and `headers`.
export const kiro: Client = {
  id: 'kiro',
  name: 'Kiro',
  file: '~/.kiro/settings/mcp.json',
  paths: ({ home }) => [join(home, '.kiro', 'settings', 'mcp.json')],
  otherFiles: () => ['.kiro/settings/mcp.json'],
  syntax: 'json',
  key: 'mcpServers',
  ownKeys: ['command', 'args', 'env', 'url', 'headers'],
  reference: (name) => `\${${name}}`,
  expands: DOLLAR_BRACE,
  needsCmd: true,
  filterKeys: { except: 'disabledTools' },
  local(server, spell) {
    if (server.cwd) return NO_CWD;
    if ([server.command, ...server.args].flatMap(inputsOf).length > 0) return NO_VARIABLE_IN_COMMAND;
    return commandEntry(server, spell);
  },
  remote({ transport, url, headers, oauth }, spell) {
    if (transport === 'sse') return NO_SSE;
    if (inputsOf(url).length > 0) return NO_VARIABLE_IN_ADDRESS;
    if (Object.keys(oauth).length > 0) return NO_OAUTH_SETTINGS;
    return compact({ url: spell.text(url), headers: spell.map(headers) });
  },
};
