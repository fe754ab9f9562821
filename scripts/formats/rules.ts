import type { RuleInfo } from '../core/finding.ts';

/** Raised while other projects' formats are read. */
export const formatRules = {
  oldFields: {
    id: 'old-fields',
    severity: 'warning',
    summary: 'A server in a manager file has fields of the older format, which are ignored.',
  },
} satisfies Record<string, RuleInfo>;
