import type { JsonObject } from '../core/json.ts';
import type { Catalog, Effect } from './types.generated.ts';

export const EFFECTS: readonly Effect[] = ['read-only', 'writes', 'destructive', 'unknown'];

/** What a server's hints say of a tool. Once there are any, the protocol's defaults fill in the rest. */
export function effectOf(annotations: JsonObject | null | undefined): Effect {
  if (!annotations || Object.keys(annotations).length === 0) return 'unknown';
  if (annotations.readOnlyHint === true) return 'read-only';
  return annotations.destructiveHint === false ? 'writes' : 'destructive';
}

/** An older catalog as this release would have written it. */
export function withEffects(catalog: Catalog): Catalog {
  for (const tool of catalog.tools) tool.effect ??= effectOf(tool.annotations);
  return catalog;
}
