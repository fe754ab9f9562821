import { own } from '../core/json.ts';
import { retyped } from '../documents/finding.ts';
import { isShell } from '../model/launch/invocation.ts';
import { isArgument } from '../model/launch/source-values.ts';
import type { Input } from '../model/types.generated.ts';
import type { Rule } from './rule.ts';

const OTHER_SYNTAX = /\$([A-Za-z_]\w*)|\{\{ ?([A-Za-z_]\w*) ?\}\}|(?<!\$)\{([A-Za-z_]\w*)\}|%([A-Za-z_]\w*)%/g;

/** The first stand-in for a variable that is not written `${NAME}`. */
export function misspeltReference(
  text: string,
  inputs: Readonly<Record<string, Input>> | undefined,
): { written: string; name: string } | undefined {
  // Most values have no such character outside a proper reference.
  if (!/\$[^{]|(?<!\$)\{|%/.test(text)) return undefined;
  for (const match of text.matchAll(OTHER_SYNTAX)) {
    const [written, dollar, doubleBraces, braces, percent] = match;
    const word = dollar ?? doubleBraces ?? braces ?? percent ?? '';
    const name = word.toUpperCase();
    // $top and {id} are ordinary in addresses and patterns, so most forms count only with an input's very name.
    if (own(inputs, doubleBraces === undefined ? word : name)) return { written, name };
    const standsAlone = !/[\w$]/.test(text[match.index - 1] ?? '');
    if ((dollar ?? doubleBraces) === name && name.length > 1 && standsAlone) return { written, name };
  }
  return undefined;
}

/** The input that a client's own `${env:NAME}` or `${input:name}` would be. Any other name is given back as it is. */
export function inputMeant(reference: string): string {
  const name = /^(?:env|input|localEnv):([a-z_][\w-]*)$/i.exec(reference)?.[1];
  return name?.replaceAll('-', '_').toUpperCase() ?? reference;
}

export const referenceSyntax: Rule = {
  id: 'reference-syntax',
  severity: 'warning',
  validateOnly: true,
  summary: 'A value has `$NAME`, `{{NAME}}` or the like, which reaches the server as it is. A reference is `${NAME}`.',
  source({ value, values, server, at }, report) {
    const { inputs } = server.value;
    for (const word of values) {
      const found = misspeltReference(word.text, inputs);
      if (!found) continue;
      const { written, name } = found;
      const isDeclared = own(inputs, name) !== undefined;
      // A shell fills in its own variables, and those that "env" gives it.
      const isForShell = (isArgument(word) || word.path[0] === 'docker') && values.some(({ text }) => isShell(text));
      const isVariable = !isDeclared || ('env' in value && own(value.env, name) !== undefined);
      if (isForShell && isVariable && !written.startsWith('{')) continue;
      const place = at(...word.path);
      const mended = word.text.replaceAll(written, () => `\${${name}}`);
      report(place, `${written} is not a reference, so nothing fills it in`, {
        hint: `write \${${name}}${isDeclared ? '' : `, and declare ${name} under "inputs"`}`,
        // $NAME, {NAME} and %NAME% could be meant as they are.
        fix: isDeclared && written.startsWith('{{') ? retyped(place, word.text, mended) : undefined,
      });
    }
  },
};
