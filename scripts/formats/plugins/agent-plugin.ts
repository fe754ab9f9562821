import type { Client } from '../../clients/client.ts';
import { commandEntry, DOLLAR_BRACE, NO_CWD, NO_OAUTH_SETTINGS } from '../../clients/common.ts';
import { compact } from '../../core/json.ts';
import { literalOf } from '../../model/template.ts';

/** The mcp.json of Agent Plugins 1.0, as if it were a client's file. It has no way to refer to a variable. */
export const agentPlugin: Client = {
  id: 'agent-plugin',
  name: 'a plugin for Copilot and Codex',
  file: 'mcp.json',
  syntax: 'json',
  key: 'mcpServers',
  ownKeys: [],
  expands: DOLLAR_BRACE,
  matchesUrlPatterns: true,
  local(server, spell) {
    if (server.cwd) return NO_CWD;
    if (/[\\/\s]/.test(literalOf(server.command) ?? '')) return 'takes only the bare name of a program';
    return { type: 'stdio', ...commandEntry(server, spell) };
  },
  remote({ transport, url, headers, oauth }, spell) {
    if (Object.keys(oauth).length > 0) return NO_OAUTH_SETTINGS;
    // Codex does not connect over SSE.
    if (transport === 'sse') return 'cannot count on SSE';
    return compact({ type: transport, url: spell.text(url), headers: spell.map(headers) });
  },
};
