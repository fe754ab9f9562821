import { join } from 'node:path';
import { compact } from '../core/json.ts';
import type { Client } from './client.ts';

export const opencode: Client = {
  id: 'opencode',
  name: 'OpenCode',
  file: 'opencode.json',
  paths: () => ['opencode.json', 'opencode.jsonc'],
  otherFiles: ({ home, env }) =>
    [join(env.XDG_CONFIG_HOME || join(home, '.config'), 'opencode'), '.opencode'].map((folder) =>
      join(folder, 'opencode.json*'),
    ),
  syntax: 'jsonc',
  key: 'mcp',
  ownKeys: ['type', 'command', 'environment', 'cwd', 'url', 'headers', 'oauth'],
  reference: (name) => `{env:${name}}`,
  // Variables are filled in before files, so an empty one can join two halves of "{file:".
  expands: /\{(env:|file:|[a-z]*\0)/,
  startsInProject: true,
  local: ({ command, args, env, cwd, timeout }, spell) =>
    compact({
      type: 'local',
      command: spell.list([command, ...args]),
      environment: spell.map(env),
      cwd: spell.optional(cwd),
      timeout: timeout && Math.ceil(timeout * 1000),
    }),
  // It tries streamable HTTP and then SSE by itself.
  remote: ({ url, headers, oauth }, spell) =>
    compact({
      type: 'remote',
      url: spell.text(url),
      headers: spell.map(headers),
      oauth: compact({
        clientId: spell.optional(oauth.clientId),
        clientSecret: spell.optional(oauth.clientSecret),
        scope: spell.optional(oauth.scopes),
        callbackPort: oauth.callbackPort,
      }),
    }),
};
