import { hasAnyKey } from '../../core/json.ts';
import type { Format } from '../format.ts';
import { hasServerList, someServerHas } from '../signs.ts';

export const remoteCatalog: Format = {
  name: 'remote-catalog',
  schemas: ['remote-catalog'],
  matches: (value) =>
    hasServerList(value) && (hasAnyKey(value, 'count', 'source_url') || someServerHas(value, 'url', 'auth')),
  resembles: hasServerList,
  reader: { load: async () => (await import('./read.ts')).read, silences: ['unused-input', 'auth-without-header'] },
  writer: { load: async () => (await import('./write.ts')).exportRemoteCatalog, syntax: 'json', unit: 'server' },
};
