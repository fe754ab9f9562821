import { hasAnyKey, isObject } from '../../core/json.ts';
import type { Finding } from '../../documents/finding.ts';
import type { Format } from '../format.ts';
import { hasServerList, serversIn } from '../signs.ts';

export const serverJson: Format = {
  name: 'server-json',
  schemas: ['server-json'],
  matches(value) {
    if (Array.isArray(value)) return value.some(isRecord);
    if (isRecord(value)) return true;
    return hasServerList(value) && (hasAnyKey(value, 'metadata') || serversIn(value).some(isRecord));
  },
  resembles: hasServerList,
  matchesName: (name, value) => name === 'server.json' && !hasAnyKey(value, 'domain'),
  reader: {
    load: async () => (await import('./read.ts')).read,
    silences: ['duplicate-id', 'missing-source', 'plain-http'],
    adaptFinding,
  },
  writer: {
    load: async () => (await import('./export.ts')).exportServerJson,
    syntax: 'json',
    unit: 'server',
    options: ['namespace', 'official'],
  },
};

/** One server's record, bare or as the registry API wraps it. */
function isRecord(value: unknown): boolean {
  if (!isObject(value)) return false;
  return (
    hasAnyKey(value, 'packages', 'remotes') ||
    /^[\w.-]+\.[\w-]+\/[\w.-]+$/.test(String(value.name)) ||
    /modelcontextprotocol\.io\/.*server/.test(String(value.$schema)) ||
    hasAnyKey(value.server, 'name')
  );
}

/** Offering several addresses is normal in an official record. */
function adaptFinding(found: Finding): Finding | undefined {
  const isSecondAddress = found.rule.id === 'shadowed-source' && found.place.path.includes('remotes');
  return isSecondAddress ? undefined : found;
}
