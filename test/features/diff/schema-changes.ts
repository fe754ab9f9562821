import { CHANGE_CLASSES } from '../../../scripts/features/diff/change.ts';
import { compareSchemas } from '../../../scripts/features/diff/schema/compare.ts';

export const DRAFT_07 = 'http://json-schema.org/draft-07/schema#';

/** Each change between two schemas, as "class: message". */
export function schemaChanges(before, after, role = 'input') {
  const changes = [];
  compareSchemas(role, before, after, (kind, message) => changes.push(`${kind}: ${message}`));
  return changes;
}

/** The most serious class among the changes, or "none". */
export function verdict(before, after, role = 'input') {
  const changes = schemaChanges(before, after, role);
  return CHANGE_CLASSES.find((kind) => changes.some((change) => change.startsWith(kind))) ?? 'none';
}
