import { isObject } from '../core/json.ts';

export type FormatName = 'tools-registry' | 'manager' | 'mcp-servers' | 'server-json' | 'remote-catalog' | 'docker';

/** The outside formats that a parsed file looks like: none, one, or several when it is ambiguous. */
export function recognise(value: unknown): FormatName[] {
  if (!isObject(value) || 'safety_level' in value || 'sources' in value) return [];
  const has = (...keys: string[]): boolean => keys.some((key) => key in value);
  const { servers } = value;
  const someServerHas = (...keys: string[]): boolean =>
    Object.values(servers ?? {}).some((server) => isObject(server) && keys.some((key) => key in server));
  const signs: Record<FormatName, boolean> = {
    'tools-registry': Array.isArray(value.tools) && has('last_updated'),
    manager: isObject(servers) && (has('global') || someServerHas('source', 'category')),
    'mcp-servers':
      has('mcpServers', 'context_servers', 'mcp') || (isObject(servers) && someServerHas('command', 'url')),
    'server-json':
      has('packages', 'remotes') ||
      /^[\w.-]+\.[\w-]+\/[\w.-]+$/.test(String(value.name)) ||
      (Array.isArray(servers) && someServerHas('server', 'packages', 'remotes')),
    'remote-catalog': Array.isArray(servers) && someServerHas('url'),
    docker: has('about', 'meta') && has('type', 'image'),
  };
  return (Object.keys(signs) as FormatName[]).filter((name) => signs[name]);
}
