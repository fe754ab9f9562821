import { join } from 'node:path';
import { compact } from '../core/json.ts';
import { inputsOf } from '../model/template.ts';
import type { Client } from './client.ts';
import { commandEntry, DOLLAR_BRACE, NO_CWD, referenceOr } from './common.ts';

// It keeps these from a remote, and sends an empty value in their place.
const BLANKED = [
  ...['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'NPM_TOKEN', 'DEFAULT_WORKFLOW_TOKEN'],
  ...['AWS_SECRET_ACCESS_KEY', 'AWS_SESSION_TOKEN', 'GOOGLE_APPLICATION_CREDENTIALS', 'MSI_SECRET'],
];

export const claudeCode: Client = {
  id: 'claude-code',
  name: 'Claude Code',
  file: '.mcp.json',
  otherFiles({ home, env }) {
    const folder = env.CLAUDE_CONFIG_DIR || join(home, '.claude');
    return [join(env.CLAUDE_CONFIG_DIR || home, '.claude.json'), join(folder, 'plugins', 'cache', '**', '.mcp.json')];
  },
  syntax: 'json',
  key: 'mcpServers',
  ownKeys: ['type', 'command', 'args', 'env', 'url', 'headers', 'oauth'],
  reference: (name) => `\${${name}}`,
  referenceOr,
  expands: DOLLAR_BRACE,
  needsCmd: true,
  reservedNames: ['workspace', 'ide', 'computer-use', 'claude-in-chrome'],
  withheldVariables: ['CLAUDE_CODE_OAUTH_TOKEN'],
  matchesUrlPatterns: true,
  startsInProject: true,
  local: (server, spell) => (server.cwd ? NO_CWD : commandEntry(server, spell)),
  remote({ transport, url, headers, oauth }, spell) {
    if (oauth.clientSecret) return 'takes no OAuth client secret from its config';
    const blanked = [url, ...Object.values(headers)].flatMap(inputsOf).find((name) => BLANKED.includes(name));
    if (blanked) return `does not send ${blanked} to a remote`;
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
