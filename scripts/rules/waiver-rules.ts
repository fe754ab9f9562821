import type { RuleInfo } from '../documents/finding.ts';

/** Raised once all other findings are known. */
export const waiverRules = {
  invalid: {
    id: 'invalid-waiver',
    severity: 'error',
    validateOnly: true,
    summary: 'A [waiver](policy.md#waivers) names a rule that does not exist, or one that cannot be lowered.',
  },
  unused: {
    id: 'unused-waiver',
    severity: 'warning',
    validateOnly: true,
    summary: 'A [waiver](policy.md#waivers) silences nothing.',
  },
} satisfies Record<string, RuleInfo>;
