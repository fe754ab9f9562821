import { own, valueAt } from '../core/json.ts';
import { mayBeUnset } from '../model/launch/source-values.ts';
import type { Rule } from './rule.ts';

export const danglingFlag: Rule = {
  id: 'dangling-flag',
  severity: 'warning',
  summary:
    'A flag is followed by an optional input outside a group, so the flag would stay when its value is left out.',
  source({ value, values, server, at }, report) {
    for (const { path, text, inputs } of values) {
      const [field = '', index] = path;
      if (inputs.length === 0 || path.length !== 2 || !String(field).endsWith('args') || text.startsWith('-')) continue;
      const flag = valueAt(value, [field, Number(index) - 1]);
      const optional = inputs.find((name) => mayBeUnset(own(server.value.inputs, name)));
      if (optional === undefined || typeof flag !== 'string' || !/^--?[a-z][^=]*$/i.test(flag) || server.lost('inputs'))
        continue;
      report(at(...path), `${flag} would be left without a value when ${optional} is unset`, {
        hint: `group them as [${flag}, "${text}"]; if ${flag} takes no value, write ["${text}"]`,
      });
    }
  },
};
