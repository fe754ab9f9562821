import type { Format } from '../format.ts';

/** The one file from which Kiro takes the servers that it may run. */
export const kiroRegistry: Format = {
  name: 'kiro-registry',
  writer: { load: async () => (await import('./write.ts')).exportKiroRegistry, unit: 'server' },
};
