import type { Format } from '../format.ts';

/** One marketplace folder for Claude Code, Copilot and Codex. */
export const plugins: Format = {
  name: 'plugins',
  writer: {
    load: async () => (await import('./write.ts')).exportPlugins,
    unit: 'server',
    filtersTools: true,
    options: ['platform', 'set', 'use'],
  },
};
