import { hasAnyKey } from '../../core/json.ts';
import type { Format } from '../format.ts';

export const docker: Format = {
  name: 'docker',
  schemas: ['docker', 'docker-tools'],
  matches: (value) => hasAnyKey(value, 'about', 'meta') && hasAnyKey(value, 'type', 'image'),
  matchesName: (name, value) => /^server\.(ya?ml|json)$/.test(name) && hasAnyKey(value, 'about', 'meta', 'image'),
  companion: { name: 'tools.json', beside: 'server.yaml' },
  reader: { load: async () => (await import('./read.ts')).read },
};
