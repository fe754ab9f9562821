import { valueAt } from '../core/json.ts';
import { listOf } from '../core/words.ts';
import { sourceProblems } from '../model/launch/source-problems.ts';
import type { Rule } from './rule.ts';

export const invalidDefault: Rule = {
  id: 'invalid-default',
  severity: 'error',
  summary:
    "An input's default is not one of its choices, or is split where that was not meant; or a default or choice makes a source invalid.",
  server({ server }, report) {
    for (const [name, input] of Object.entries(server.value.inputs ?? {})) {
      const { choices, default: value } = input;
      if (input.multiple && !input.secret && value?.includes('://')) {
        report(
          server.at('inputs', name, 'default'),
          `the default of ${name} would be split at the ":" of its address`,
          {
            hint: 'remove "multiple", or remove the default and let users repeat --set',
            validateOnly: true,
          },
        );
      }
      if (!choices || value === undefined || input.secret || choices.includes(value) || server.lost('inputs', name))
        continue;
      report(server.at('inputs', name, 'default'), `"${value}" is not one of the choices for ${name}`, {
        hint: `use ${listOf(choices, 'or')}`,
      });
    }
  },
  launch({ value, values, server, stage }, report) {
    if (stage !== 'filled') return;
    for (const { path, message, hint } of sourceProblems(value, server.value.inputs, values)) {
      // An address is bad-url's finding, and docker reads a relative folder from where it is started.
      const isRelativeMount = path[0] === 'volumes' && String(valueAt(value, path)).startsWith('.');
      if (path[0] !== 'url' && !isRelativeMount) report(path, message, { hint });
    }
  },
};
