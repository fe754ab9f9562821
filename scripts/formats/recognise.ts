import { isObject } from '../core/json.ts';
import { spelling } from '../core/suggest.ts';

export const FORMATS = ['tools-registry', 'manager', 'mcp-servers', 'server-json', 'remote-catalog', 'docker'] as const;
export type FormatName = (typeof FORMATS)[number];

function hasAny(value: unknown, ...keys: string[]): boolean {
  return isObject(value) && keys.some((key) => key in value);
}

function isServerJson(value: unknown): boolean {
  if (!isObject(value)) return false;
  return (
    hasAny(value, 'packages', 'remotes') ||
    /^[\w.-]+\.[\w-]+\/[\w.-]+$/.test(String(value.name)) ||
    /modelcontextprotocol\.io\/.*server/.test(String(value.$schema)) ||
    hasAny(value.server, 'name')
  );
}

/** The outside formats that a parsed file looks like: none, one, or several when it is ambiguous. */
export function recognise(value: unknown): FormatName[] {
  if (Array.isArray(value)) return value.some(isServerJson) ? ['server-json'] : [];
  if (!isObject(value) || hasAny(value, 'safety_level', 'sources', 'domains', 'lockfileVersion')) return [];
  const has = (...keys: string[]): boolean => hasAny(value, ...keys);
  const { servers, tools } = value;
  const members = typeof servers === 'object' ? Object.values(servers ?? {}) : [];
  const someServerHas = (...keys: string[]): boolean => members.some((server) => hasAny(server, ...keys));
  const [isMap, isList] = [isObject(servers), Array.isArray(servers) && !has('openapi')];
  const signs: Record<FormatName, boolean> = {
    'tools-registry':
      Array.isArray(tools) && (has('last_updated') || tools.some((tool) => hasAny(tool, 'mcp_server_path'))),
    manager: isMap && (has('global') || someServerHas('source', 'category')),
    'mcp-servers':
      has('context_servers', 'mcp') ||
      Object.keys(value).some((key) => /^mcpservers?$/.test(spelling(key))) ||
      (isMap && (has('inputs') || someServerHas('command', 'url'))),
    'server-json': isServerJson(value) || (isList && (has('metadata') || members.some(isServerJson))),
    'remote-catalog': isList && (has('count', 'source_url') || someServerHas('url', 'auth')),
    docker: has('about', 'meta') && has('type', 'image'),
  };
  const matches = FORMATS.filter((name) => signs[name]);
  if (matches.length > 0) return matches;
  return isMap ? ['manager', 'mcp-servers'] : isList ? ['server-json', 'remote-catalog'] : [];
}
