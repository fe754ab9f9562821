import { hasAnyKey, valueAt } from '../../core/json.ts';
import type { Format } from '../format.ts';
import { readToolsRegistry } from './read.ts';

/** A registry has such a file of its own, so its types are among the model's. */
export const toolsRegistry: Format = {
  name: 'tools-registry',
  matches(value) {
    const tools = valueAt(value, ['tools']);
    if (!Array.isArray(tools)) return false;
    return hasAnyKey(value, 'last_updated') || tools.some((tool) => hasAnyKey(tool, 'mcp_server_path'));
  },
  matchesName: (name) => name === 'tools_registry.json',
  readTools: readToolsRegistry,
  writer: { load: async () => (await import('./export.ts')).exportTools, syntax: 'json', unit: 'tool' },
};
