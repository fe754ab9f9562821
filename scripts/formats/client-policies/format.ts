import type { Format, WriteExport } from '../format.ts';

function policy(name: string, load: () => Promise<WriteExport>): Format {
  return { name, writer: { load, unit: 'server', filtersTools: true, options: ['also', 'platform', 'set', 'use'] } };
}

/** Clients' managed settings, which admit what `config --portable` writes. */
export const clientPolicies: readonly Format[] = [
  policy('claude-code-policy', async () => (await import('./claude-code.ts')).exportClaudeCodePolicy),
  policy('copilot-policy', async () => (await import('./copilot.ts')).exportCopilotPolicy),
  policy('codex-policy', async () => (await import('./codex.ts')).exportCodexPolicy),
  policy('gemini-policy', async () => (await import('./gemini.ts')).exportGeminiPolicy),
];
