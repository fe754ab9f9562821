import { findTokens, isPlaceholder, isSecretName } from '../core/secrets.ts';
import type { Rule } from './rule.ts';

export const literalSecret: Rule = {
  id: 'literal-secret',
  severity: 'warning',
  summary: 'A variable or header that is named like a credential has a fixed value instead of a secret input.',
  source({ values, at }, report) {
    for (const { path, text, inputs } of values) {
      if (inputs.length > 0 || (path[0] !== 'env' && path[0] !== 'headers')) continue;
      const name = String(path[1]);
      if (!isSecretName(name) && name.toLowerCase() !== 'authorization') continue;
      if (isPlaceholder(text) || /^(true|false|[01])$/i.test(text) || findTokens(text).length > 0) continue;
      report(at(...path), `${name} looks like a credential, but has a fixed value`, {
        secret: true,
        hint: 'declare a secret input and refer to it here',
      });
    }
  },
};
