import { listOf } from '../core/words.ts';
import type { Rule } from './rule.ts';

export const invalidDefault: Rule = {
  id: 'invalid-default',
  severity: 'error',
  summary: "An input's default is not one of its choices.",
  server({ server }, report) {
    for (const [name, input] of Object.entries(server.value.inputs ?? {})) {
      const { choices, default: value } = input;
      if (!choices || value === undefined || input.secret || choices.includes(value) || server.lost('inputs', name))
        continue;
      report(server.at('inputs', name, 'default'), `"${value}" is not one of the choices for ${name}`, {
        hint: `use ${listOf(choices, 'or')}`,
      });
    }
  },
};
