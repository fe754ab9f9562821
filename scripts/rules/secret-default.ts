import { isObject, valueAt } from '../core/json.ts';
import type { Place } from '../documents/finding.ts';
import type { Rule } from './rule.ts';

export const secretDefault: Rule = {
  id: 'secret-default',
  severity: 'error',
  mandatory: true,
  summary: 'A secret input has a default, which would publish it.',
  server({ server }, report) {
    const check = (inputs: unknown, placeOf: (name: string) => Place): void => {
      for (const [name, input] of Object.entries(isObject(inputs) ? inputs : {})) {
        if (!isObject(input) || !input.secret || (input.default ?? null) === null) continue;
        const hint = 'remove it; if it is a real credential, revoke it';
        report(placeOf(name), `the secret ${name} has a default`, { secret: true, hint });
      }
    };
    check(server.value.inputs, (name) => server.at('inputs', name, 'default'));
    if (!server.lost('inputs')) return;
    // What another mistake kept out of the model is just as public.
    const { document, path } = server.at('inputs');
    check(valueAt(document.value, path), (name) => ({ document, path: [...path, name, 'default'] }));
  },
};
