import type { Rule } from './rule.ts';

/** Raised by run-launch.ts, which is what gives up. */
export const tooManyChoices: Rule = {
  id: 'too-many-choices',
  severity: 'error',
  validateOnly: true,
  summary: "A source's defaults and choices give more combinations than the rules look at, so some go unchecked.",
};
