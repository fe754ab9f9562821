import { sourceProblems } from '../model/launch/source-problems.ts';
import type { Rule } from './rule.ts';

export const invalidSource: Rule = {
  id: 'invalid-source',
  severity: 'error',
  mandatory: true,
  summary:
    'A source yields no launch plan: a bad address, package, image, volume or endpoint, or an input that may be unset where a value is needed.',
  source({ value, values, server, at, lost }, report) {
    for (const { path, message, hint, input } of sourceProblems(value, server.value.inputs, values)) {
      if (input !== undefined && server.lost('inputs', input)) continue;
      if ((path[0] === 'transport' || path[0] === 'endpoint') && (lost('transport') || lost('endpoint'))) continue;
      report(at(...path), message, { hint });
    }
  },
};
