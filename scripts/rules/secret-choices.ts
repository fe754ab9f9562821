import { revealingChoices } from '../model/credentials.ts';
import type { Rule } from './rule.ts';

export const secretChoices: Rule = {
  id: 'secret-choices',
  severity: 'error',
  validateOnly: true,
  summary: 'A secret input has choices, which would publish its value.',
  server({ server }, report) {
    for (const [name, input] of Object.entries(server.value.inputs ?? {})) {
      for (const index of revealingChoices(input)) {
        report(server.at('inputs', name, 'choices', index), `the secret ${name} has this among its choices`, {
          secret: true,
          hint: 'remove "choices"; if this is a real credential, revoke it',
        });
      }
    }
  },
};
