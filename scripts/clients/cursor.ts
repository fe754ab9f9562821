import { join } from 'node:path';
import { compact } from '../core/json.ts';
import type { Client } from './client.ts';
import { commandEntry, DOLLAR_BRACE, NO_CWD, NO_OAUTH_SETTINGS } from './common.ts';

export const cursor: Client = {
  id: 'cursor',
  name: 'Cursor',
  file: '.cursor/mcp.json',
  otherFiles: ({ home }) => [join(home, '.cursor', 'mcp.json')],
  syntax: 'json',
  key: 'mcpServers',
  ownKeys: ['type', 'command', 'args', 'env', 'url', 'headers', 'auth'],
  reference: (name) => `\${env:${name}}`,
  knowsFolders: true,
  expands: DOLLAR_BRACE,
  needsCmd: true,
  local: (server, spell) => (server.cwd ? NO_CWD : { type: 'stdio', ...commandEntry(server, spell) }),
  remote({ url, headers, oauth }, spell) {
    // Its redirect address is fixed, and `auth` needs a client id.
    if (oauth.callbackPort || (oauth.scopes && !oauth.clientId)) return NO_OAUTH_SETTINGS;
    return compact({
      url: spell.text(url),
      headers: spell.map(headers),
      auth: compact({
        CLIENT_ID: spell.optional(oauth.clientId),
        CLIENT_SECRET: spell.optional(oauth.clientSecret),
        scopes: spell.optional(oauth.scopes)?.split(' '),
      }),
    });
  },
};
