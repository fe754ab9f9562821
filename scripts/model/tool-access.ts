import { matchesAny } from '../core/wildcard.ts';
import { isStartable } from './selection.ts';
import type { ToolRecord } from './tools.ts';
import type { ToolAccess } from './types.generated.ts';

/** Whether an entry's `tool_access` keeps out the tool with this listed name. */
export function isExcluded({ allow, deny = [] }: ToolAccess, name: string): boolean {
  return matchesAny(deny, name) || (allow !== undefined && !matchesAny(allow, name));
}

/** Whether a tool is kept from models, by its server's `tool_access` or by its status. */
export function isBlocked({ declared, server, listedName }: ToolRecord): boolean {
  if (!isStartable({ status: declared?.value.status ?? server?.value.status ?? null })) return true;
  const access = server?.value.tool_access;
  return access !== undefined && listedName !== undefined && isExcluded(access, listedName);
}
