import { isCredential } from '../secrets/names.ts';
import { isPlaceholder } from '../secrets/placeholders.ts';
import { findTokens } from '../secrets/tokens.ts';
import type { Rule } from './rule.ts';

/** A value with a token's shape is leaked-token's finding. */
function isLiteralSecret(name: string, text: string): boolean {
  return isCredential(name, text) && !isPlaceholder(text) && findTokens(text).length === 0;
}

export const literalSecret: Rule = {
  id: 'literal-secret',
  severity: 'warning',
  summary: 'A variable, header or input that is named like a credential has a fixed value instead of a secret input.',
  source({ values, at }, report) {
    for (const { path, text, inputs } of values) {
      if (inputs.length > 0 || (path[0] !== 'env' && path[0] !== 'headers')) continue;
      const name = String(path[1]);
      if (!isLiteralSecret(name, text)) continue;
      report(at(...path), `${name} looks like a credential, but has a fixed value`, {
        secret: true,
        hint: 'declare a secret input and refer to it here',
      });
    }
  },
  server({ server }, report) {
    const { inputs } = server.value;
    for (const name in inputs) {
      const { default: text, secret } = inputs[name] ?? {};
      if (text === undefined || secret !== undefined || !isLiteralSecret(name, text)) continue;
      report(server.at('inputs', name, 'default'), `${name} looks like a credential, but has a default`, {
        secret: true,
        hint: 'mark it "secret: true" and remove the default, or mark it "secret: false"',
      });
    }
  },
};
