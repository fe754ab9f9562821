import { join } from 'node:path';
import { compact } from '../core/json.ts';
import type { Client } from './client.ts';
import { commandEntry, referenceOr } from './common.ts';

// It starts the server without these, which change how a runtime loads code.
const DROPPED_VARIABLE = new RegExp(
  `^(${[
    'NODE_(OPTIONS|CLI_FLAGS|PATH)|_FORCE_NODE_OPTIONS|ELECTRON_RUN_AS_NODE',
    'PYTHON(PATH|STARTUP)|RUBY(OPT|LIB)|PERL5\\w+|(BASH_)?ENV|(DY)?LD_\\w+',
    'JAVA_TOOL_OPTIONS|_JAVA_OPTIONS|CLASSPATH|DOTNET_STARTUP_HOOKS|CORECLR_\\w+',
  ].join('|')})$`,
  'i',
);

export const gemini: Client = {
  id: 'gemini',
  name: 'Gemini CLI',
  file: '.gemini/settings.json',
  otherFiles: ({ home }) => [
    join(home, '.gemini', 'settings.json'),
    join(home, '.gemini', 'extensions', '*', 'gemini-extension.json'),
  ],
  syntax: 'jsonc',
  key: 'mcpServers',
  ownKeys: ['type', 'command', 'args', 'env', 'cwd', 'httpUrl', 'url', 'headers', 'oauth'],
  reference: (name) => `\${${name}}`,
  referenceOr,
  // A second pass over `env` and `headers` also turns \$ into $.
  expands: /\$[\w{\0]|\\\$/,
  expandsOnWindows: /%[\w\0]+%/,
  filterKeys: { only: 'includeTools', except: 'excludeTools' },
  toolLimit: 512,
  startsInProject: true,
  local(server, spell) {
    const dropped = Object.entries(server.env).find(
      ([name, value]) => DROPPED_VARIABLE.test(name) && !spell.text(value).startsWith(`\${${name}`),
    );
    if (dropped) return `does not pass ${dropped[0]} on`;
    return { ...commandEntry(server, spell), ...compact({ cwd: spell.optional(server.cwd) }) };
  },
  remote({ transport, url, headers, oauth }, spell) {
    const settings = compact({
      clientId: spell.optional(oauth.clientId),
      clientSecret: spell.optional(oauth.clientSecret),
      scopes: spell.optional(oauth.scopes)?.split(' '),
      redirectUri: oauth.callbackPort && `http://localhost:${oauth.callbackPort}/oauth/callback`,
    });
    return compact({
      ...(transport === 'sse' ? { type: 'sse', url: spell.text(url) } : { httpUrl: spell.text(url) }),
      headers: spell.map(headers),
      oauth: Object.keys(settings).length > 0 ? { enabled: true, ...settings } : undefined,
    });
  },
};
