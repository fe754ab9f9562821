import { hasAnyKey } from '../../core/json.ts';
import type { Format } from '../format.ts';
import { hasServerMap, someServerHas } from '../signs.ts';

export const manager: Format = {
  name: 'manager',
  schemas: ['manager'],
  matches: (value) => hasServerMap(value) && (hasAnyKey(value, 'global') || someServerHas(value, 'source', 'category')),
  resembles: hasServerMap,
  reader: { load: async () => (await import('./list.ts')).read, namesAreIds: true },
  writer: { load: async () => (await import('./write.ts')).exportManager, syntax: 'yaml', unit: 'server' },
};
