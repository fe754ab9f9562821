import { own, valueAt } from '../core/json.ts';
import { didYouMean } from '../core/suggest.ts';
import { type Advice, type Place, retyped } from '../documents/finding.ts';
import type { ServerRecord } from '../model/registry.ts';
import { formatTemplate, inputsOf, isInputName, parseTemplate } from '../model/template.ts';
import { inputMeant } from './reference-syntax.ts';
import type { ReportFinding, Rule } from './rule.ts';

function adviceOn(name: string, text: string, place: Place, declared: string[]): Advice {
  const bare = inputMeant(name);
  if (bare !== name) {
    if (!declared.includes(bare)) return { hint: `write \${${bare}}, and declare ${bare} under "inputs"` };
    const parts = parseTemplate(text).map((part) =>
      typeof part !== 'string' && part.input === name ? { input: bare } : part,
    );
    return { hint: `write \${${bare}}`, fix: retyped(place, text, formatTemplate(parts)) };
  }
  const advice = isInputName(name)
    ? `declare ${name} under "inputs", or write "$\${" for literal text`
    : 'a reference is ${NAME}, in capitals; a default goes under "inputs"';
  return { hint: didYouMean(name, declared) ?? advice };
}

function check(text: string, place: () => Place, server: ServerRecord, report: ReportFinding, names: string[]): void {
  const { inputs } = server.value;
  for (const name of names) {
    if (own(inputs, name) || server.lost('inputs', name) || (!inputs && server.lost('inputs'))) continue;
    // It is declared in the wrong place, which has been reported.
    const { document, path } = place();
    if (valueAt(document.value, [...path.slice(0, 2), 'inputs', name]) !== undefined) continue;
    report(place(), `\${${name}} names no input`, adviceOn(name, text, place(), Object.keys(inputs ?? {})));
  }
}

export const undeclaredInput: Rule = {
  id: 'undeclared-input',
  severity: 'error',
  mandatory: true,
  summary: 'A `${NAME}` or a switch names no input of its server.',
  source({ values, server, at }, report) {
    for (const { path, text, inputs } of values) {
      if (inputs.length > 0) check(text, () => at(...path), server, report, inputs);
    }
  },
  server({ server }, report) {
    const secret = server.value.auth?.client_secret;
    if (secret === undefined) return;
    check(secret, () => server.at('auth', 'client_secret'), server, report, inputsOf(parseTemplate(secret)));
  },
};
