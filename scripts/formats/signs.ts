// Questions that formats ask of a parsed file to tell whether it is theirs.
import { hasAnyKey, isObject, valueAt } from '../core/json.ts';

export function hasServerMap(value: unknown): boolean {
  return isObject(valueAt(value, ['servers']));
}

/** An OpenAPI document has a list of "servers" too. */
export function hasServerList(value: unknown): boolean {
  return Array.isArray(valueAt(value, ['servers'])) && !hasAnyKey(value, 'openapi');
}

/** The members of "servers", whether that is a map or a list. */
export function serversIn(value: unknown): unknown[] {
  const servers = valueAt(value, ['servers']);
  return typeof servers === 'object' && servers !== null ? Object.values(servers) : [];
}

export function someServerHas(value: unknown, ...keys: string[]): boolean {
  return serversIn(value).some((server) => hasAnyKey(server, ...keys));
}
