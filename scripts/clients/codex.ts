import { join } from 'node:path';
import { compact } from '../core/json.ts';
import { inputsOf, type Template } from '../model/template.ts';
import type { Client } from './client.ts';
import { commandEntry, NO_OAUTH_SETTINGS, NO_SSE, NO_VARIABLE_IN_ADDRESS, NO_VARIABLE_IN_COMMAND } from './common.ts';

const isFixed = (value: Template): boolean => inputsOf(value).length === 0;

/** The input that is all of a value. */
const wholeInput = (value: Template): string | undefined => (value.length === 1 ? inputsOf(value)[0] : undefined);

export const codex: Client = {
  id: 'codex',
  name: 'Codex',
  file: '~/.codex/config.toml',
  paths: ({ home, env }) => [join(env.CODEX_HOME || join(home, '.codex'), 'config.toml')],
  otherFiles: ({ home, env }) => [
    '.codex/config.toml',
    join(env.CODEX_HOME || join(home, '.codex'), 'plugins', 'cache', '**', '*mcp.json'),
  ],
  syntax: 'toml',
  key: 'mcp_servers',
  ownKeys: [
    ...['command', 'args', 'env', 'env_vars', 'cwd'],
    ...['url', 'bearer_token_env_var', 'http_headers', 'env_http_headers', 'scopes', 'oauth'],
  ],
  forwardsVariables: true,
  filterKeys: { only: 'enabled_tools', except: 'disabled_tools' },
  startsInProject: true,
  local(server, spell) {
    if (![server.command, ...server.args, server.cwd ?? []].every(isFixed)) return NO_VARIABLE_IN_COMMAND;
    const variables = Object.entries(server.env);
    const forwarded = variables.filter(([, value]) => !isFixed(value));
    const built = forwarded.find(([name, value]) => wholeInput(value) !== name);
    if (built) return `cannot build ${built[0]} from another variable`;
    const env = Object.fromEntries(variables.filter(([, value]) => isFixed(value)));
    return {
      ...commandEntry({ ...server, env }, spell),
      ...compact({
        env_vars: forwarded.map(([name]) => name),
        cwd: spell.optional(server.cwd),
        startup_timeout_sec: server.timeout,
      }),
    };
  },
  remote({ transport, url, headers, oauth }, spell) {
    if (transport === 'sse') return NO_SSE;
    if (!isFixed(url)) return NO_VARIABLE_IN_ADDRESS;
    if (oauth.clientSecret || oauth.callbackPort) return NO_OAUTH_SETTINGS;
    const fixed: [string, string][] = [];
    const fromVariables: [string, string][] = [];
    let bearer: string | undefined;
    for (const [name, value] of Object.entries(headers)) {
      const whole = wholeInput(value);
      const token = name.toLowerCase() === 'authorization' && value[0] === 'Bearer ' && wholeInput(value.slice(1));
      if (isFixed(value)) fixed.push([name, spell.text(value)]);
      else if (whole) fromVariables.push([name, whole]);
      else if (token) bearer = token;
      else return `cannot build the ${name} header`;
    }
    return compact({
      url: spell.text(url),
      bearer_token_env_var: bearer,
      scopes: spell.optional(oauth.scopes)?.split(' '),
      http_headers: Object.fromEntries(fixed),
      env_http_headers: Object.fromEntries(fromVariables),
      oauth: compact({ client_id: spell.optional(oauth.clientId) }),
    });
  },
};
