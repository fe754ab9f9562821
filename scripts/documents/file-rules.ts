import type { RuleInfo } from './finding.ts';

function locked(id: string, summary: string): RuleInfo {
  return { id, severity: 'error', locked: true, summary };
}

/** Raised while a file of any format is read and checked against its schema. */
export const fileRules = {
  unreadable: locked('unreadable-file', 'A file cannot be read, is not UTF-8, or is a link that leaves the registry.'),
  limit: locked('limit', 'A file is past a size or nesting limit, as written or once its YAML aliases are expanded.'),
  syntax: locked('syntax', 'A file is not valid JSON or YAML. `--fix` quotes `@scope/name` and `${X}` inside `[ ]`.'),
  duplicateKey: locked('duplicate-key', 'A key appears twice in one mapping, so one of its values would be lost.'),
  missingField: locked('missing-field', 'A required field is absent.'),
  unknownKey: locked(
    'unknown-key',
    "A key is not part of the format. In other projects' formats this is a warning, unless it is a near miss of a known key.",
  ),
  wrongType: locked('wrong-type', 'A value has the wrong type. `--fix` quotes numbers that were meant as text.'),
  invalidValue: locked('invalid-value', 'A value is not one of those allowed, or does not have the required form.'),
};
