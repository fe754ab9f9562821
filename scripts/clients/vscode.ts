import { join } from 'node:path';
import { compact, valueAt } from '../core/json.ts';
import { oneLine } from '../core/printable.ts';
import type { Client } from './client.ts';
import { appSettingsFolder, commandEntry, DOLLAR_BRACE, hasFixedHost, NO_OAUTH_SETTINGS } from './common.ts';

// VS Code stores an answer under its id. With the server in the id, no entry can ask for another's answer.
const promptId = (name: string, serverId: string): string => `${serverId}.${name}`;

export const vscode: Client = {
  id: 'vscode',
  name: 'VS Code',
  file: '.vscode/mcp.json',
  otherFiles: (machine) => [
    '.vscode/settings.json',
    ...['User', 'User/profiles/*'].flatMap((folder) =>
      ['mcp.json', 'settings.json'].map((name) => join(appSettingsFolder(machine), 'Code*', folder, name)),
    ),
  ],
  syntax: 'jsonc',
  key: 'servers',
  ownKeys: ['type', 'command', 'args', 'env', 'cwd', 'url', 'headers', 'oauth'],
  reference: (name, serverId) => `\${input:${promptId(name, serverId)}}`,
  quietReference: (name) => `\${env:${name}}`,
  knowsFolders: true,
  expands: DOLLAR_BRACE,
  matchesRegistryNames: true,
  toolLimit: 128,
  prompts: {
    key: 'inputs',
    declare(name, { description = '', secret, choices }, serverId) {
      const id = promptId(name, serverId);
      const about = description === '' || DOLLAR_BRACE.test(description) ? '' : `: ${oneLine(description)}`;
      const question = { id, description: `${name} for ${serverId}${about}` };
      if (secret) return { type: 'promptString', ...question, password: true };
      const canPick = choices && !choices.some((choice) => choice.includes('$'));
      return canPick ? { type: 'pickString', ...question, options: choices } : { type: 'promptString', ...question };
    },
    ownerOf: (prompt) => /^(.+)\.[A-Z_][A-Z0-9_]*$/.exec(String(valueAt(prompt, ['id'])))?.[1],
    referencedIn: (text) => new Set(Array.from(text.matchAll(/(?<=\$\{input:)[^}]+/g), ([id]) => id)),
  },
  local(server, spell) {
    if (Object.keys(server.env).some((name) => name.toUpperCase() === 'PATH')) return 'adds to PATH and cannot set it';
    return { type: 'stdio', ...commandEntry(server, spell), ...compact({ cwd: spell.optional(server.cwd) }) };
  },
  remote({ transport, url, headers, oauth }, spell) {
    if (oauth.clientSecret || oauth.scopes || oauth.callbackPort) return NO_OAUTH_SETTINGS;
    // It parses the address before it fills in references, which need not survive in the scheme or the host.
    if (!hasFixedHost(url)) return 'cannot take a host from an input';
    return compact({
      type: transport === 'sse' ? 'sse' : 'http',
      url: spell.text(url),
      headers: spell.map(headers),
      oauth: compact({ clientId: spell.optional(oauth.clientId) }),
    });
  },
};
