import { closest } from '../core/suggest.ts';
import { keyOf } from '../documents/finding.ts';
import { inputsOf, parseTemplate } from '../model/template.ts';
import { inputMeant, misspeltReference } from './reference-syntax.ts';
import type { Rule } from './rule.ts';

export const unusedInput: Rule = {
  id: 'unused-input',
  severity: 'warning',
  summary: 'No source uses an input, so its value would never reach the server.',
  server({ server, sources }, report) {
    const { inputs, auth } = server.value;
    if (!inputs || sources.length === 0 || server.lost('sources') || server.lost('auth')) return;
    const used = new Set(inputsOf(parseTemplate(auth?.client_secret ?? '')));
    for (const { values } of sources) for (const value of values) for (const name of value.inputs) used.add(name);
    for (const name in inputs) {
      if (used.has(name)) continue;
      // A misspelt reference to it has been reported already.
      const undeclared = [...used].filter((reference) => !Object.hasOwn(inputs, reference));
      if (closest(name, undeclared.map(inputMeant))) continue;
      const texts = sources.flatMap(({ values }) => values.map(({ text }) => text));
      if (texts.some((text) => misspeltReference(text, inputs)?.name === name)) continue;
      report(keyOf(server.at('inputs', name)), `nothing uses the input ${name}`, {
        hint: `pass it on as \${${name}} in "env", "args" or "headers", or remove it`,
      });
    }
  },
};
