import type { RuleInfo } from './finding.ts';

function mandatory(id: string, summary: string): RuleInfo {
  return { id, severity: 'error', mandatory: true, summary };
}

/** Raised while a file of any format is read and checked against its schema. */
export const fileRules = {
  unreadable: mandatory(
    'unreadable-file',
    'A file cannot be read, is not UTF-8, or is a link that leaves the registry.',
  ),
  limit: mandatory(
    'limit',
    'A file is past a size or nesting limit, as written or once its YAML aliases are expanded.',
  ),
  syntax: mandatory(
    'syntax',
    'A file is not valid JSON or YAML. `--fix` quotes `@scope/name` and `${X}` inside `[ ]`.',
  ),
  duplicateKey: mandatory('duplicate-key', 'A key appears twice in one mapping, so one of its values would be lost.'),
  missingField: mandatory('missing-field', 'A required field is absent.'),
  unknownKey: mandatory(
    'unknown-key',
    "A key is not part of the format. In other projects' formats this is a warning, unless it is a near miss of a known key.",
  ),
  wrongType: mandatory('wrong-type', 'A value has the wrong type. `--fix` quotes numbers that were meant as text.'),
  invalidValue: mandatory('invalid-value', 'A value is not one of those allowed, or does not have the required form.'),
};
