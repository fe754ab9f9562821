import type { CatalogTool, LockedTool } from './types.generated.ts';

/** Real servers' definitions have 4.0 to 4.8. Locks store the result, and a probe checks it, so this cannot change. */
const CHARACTERS_PER_TOKEN = 4.4;

/** About what a tool adds to each request to a model, within a tenth. */
export function tokenCostOf({
  name,
  description,
  inputSchema,
}: Pick<LockedTool, 'name' | 'description' | 'inputSchema'>): number {
  return Math.round(JSON.stringify({ name, description, inputSchema }).length / CHARACTERS_PER_TOKEN);
}

/** What a server's locked tools cost, less the blocked ones. Undefined when the lock is older than costs. */
export function totalCostOf(tools: readonly CatalogTool[]): number | undefined {
  const costs = new Map<string | null, number>();
  for (const { listed_name: name, digest, blocked, tokens } of tools) {
    if (digest === null) continue;
    if (typeof tokens !== 'number') return undefined;
    // Two declarations of one listed tool cost once.
    if (!blocked) costs.set(name, tokens);
  }
  return [...costs.values()].reduce((sum, cost) => sum + cost, 0);
}

/** "about 1,200 tokens" */
export function describeCost(tokens: number): string {
  return `about ${tokens.toLocaleString('en-US')} tokens`;
}
