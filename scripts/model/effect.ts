import type { JsonObject } from '../core/json.ts';
import type { Effect } from './types.generated.ts';

export const EFFECTS: readonly Effect[] = ['read-only', 'writes', 'destructive', 'unknown'];

/** What a server's hints say of a tool. Once there are any, the protocol's defaults fill in the rest. */
export function effectOf(annotations: JsonObject | null | undefined): Effect {
  if (!annotations || Object.keys(annotations).length === 0) return 'unknown';
  if (annotations.readOnlyHint === true) return 'read-only';
  return annotations.destructiveHint === false ? 'writes' : 'destructive';
}
