import { keyOf } from '../documents/finding.ts';
import { mistakesIn } from './policy/mistakes.ts';
import type { Rule } from './rule.ts';

export const invalidPolicy: Rule = {
  id: 'invalid-policy',
  severity: 'error',
  validateOnly: true,
  summary: 'A rule of the [policy](policy.md) names a field or a value that cannot exist, or asks for nothing.',
  registry(registry, report) {
    const { settings } = registry;
    if (!settings) return;
    for (const [name, rule] of Object.entries(settings.value.policy ?? {})) {
      if (settings.lost('policy', name)) continue;
      for (const { path, isKey, message, hint } of mistakesIn(rule, registry)) {
        const place = settings.at('policy', name, ...path);
        report(isKey ? keyOf(place) : place, message, { hint });
      }
    }
  },
};
