import { compact } from '../core/json.ts';
import type { Client } from './client.ts';
import { commandEntry, DOLLAR_BRACE, NO_CWD } from './common.ts';

export const claudeCode: Client = {
  id: 'claude-code',
  name: 'Claude Code',
  file: '.mcp.json',
  syntax: 'json',
  key: 'mcpServers',
  ownKeys: ['type', 'command', 'args', 'env', 'url', 'headers', 'oauth'],
  reference: (name) => `\${${name}}`,
  quietReference: (name) => `\${${name}:-}`,
  expands: DOLLAR_BRACE,
  local: (server, spell) => (server.cwd ? NO_CWD : commandEntry(server, spell)),
  remote({ transport, url, headers, oauth }, spell) {
    if (oauth.clientSecret) return 'takes no OAuth client secret from its config';
    return compact({
      type: transport === 'sse' ? 'sse' : 'http',
      url: spell.text(url),
      headers: spell.map(headers),
      oauth: compact({
        clientId: spell.optional(oauth.clientId),
        callbackPort: oauth.callbackPort,
        scopes: spell.optional(oauth.scopes),
      }),
    });
  },
};
