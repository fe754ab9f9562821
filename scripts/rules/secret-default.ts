import { valueAt } from '../core/json.ts';
import type { Rule } from './rule.ts';

export const secretDefault: Rule = {
  id: 'secret-default',
  severity: 'error',
  locked: true,
  summary: 'A secret input has a default, which would publish it.',
  server({ server }, report) {
    for (const [name, input] of Object.entries(server.value.inputs ?? {})) {
      if (!input.secret || (input.default === undefined && !server.lost('inputs', name))) continue;
      const place = server.at('inputs', name, 'default');
      // The file is asked too, since a default of the wrong type is not in the model but is just as public.
      if ((input.default ?? valueAt(place.document.value, place.path)) === undefined) continue;
      report(place, `the secret ${name} has a default`, {
        secret: true,
        hint: 'remove it; if it is a real credential, revoke it',
      });
    }
  },
};
