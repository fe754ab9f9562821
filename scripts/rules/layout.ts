import type { RuleInfo } from '../documents/finding.ts';

/** Raised while a registry's files are found. */
export const layoutRules = {
  misplacedFile: {
    id: 'misplaced-file',
    severity: 'error',
    mandatory: true,
    summary:
      'A JSON or YAML file under `registry/` would not be read where it is, or is in a format that needs importing.',
  },
  strayEntry: {
    id: 'stray-entry',
    severity: 'error',
    validateOnly: true,
    summary: 'A server entry is outside `registry/`, as in `servers/<id>/server.yaml`, so nothing reads it.',
  },
  missingFile: {
    id: 'missing-file',
    severity: 'error',
    mandatory: true,
    summary: 'A server folder has no entry, or the registry has no `domains_taxonomy.json`.',
  },
  unknownRule: {
    id: 'unknown-rule',
    severity: 'error',
    mandatory: true,
    summary: 'The settings name a rule that does not exist, or lower one that cannot be lowered.',
  },
} satisfies Record<string, RuleInfo>;
