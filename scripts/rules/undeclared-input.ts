import { own } from '../core/json.ts';
import { didYouMean } from '../core/suggest.ts';
import type { ServerRecord } from '../model/registry.ts';
import { inputsOf, isInputName, parseTemplate } from '../model/template.ts';
import type { Rule } from './rule.ts';

function check(names: string[], server: ServerRecord, complain: (message: string, hint: string) => void): void {
  const { inputs } = server.value;
  for (const name of names) {
    if (own(inputs, name) || server.lost('inputs', name) || (!inputs && server.lost('inputs'))) continue;
    const advice = isInputName(name)
      ? `declare ${name} under "inputs", or write "$\${" for literal text`
      : 'a reference is ${NAME}, in capitals; a default goes under "inputs"';
    complain(`\${${name}} names no input`, didYouMean(name, Object.keys(inputs ?? {})) ?? advice);
  }
}

export const undeclaredInput: Rule = {
  id: 'undeclared-input',
  severity: 'error',
  mandatory: true,
  summary: 'A `${NAME}` or a switch names no input of its server.',
  source({ values, server, at }, report) {
    for (const { path, inputs } of values) {
      if (inputs.length > 0) check(inputs, server, (message, hint) => report(at(...path), message, { hint }));
    }
  },
  server({ server }, report) {
    const secret = server.value.auth?.client_secret;
    if (secret === undefined) return;
    check(inputsOf(parseTemplate(secret)), server, (message, hint) =>
      report(server.at('auth', 'client_secret'), message, { hint }),
    );
  },
};
