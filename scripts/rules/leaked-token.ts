import { findTokens } from '../secrets/tokens.ts';
import type { Rule } from './rule.ts';

export const leakedToken: Rule = {
  id: 'leaked-token',
  severity: 'error',
  mandatory: true,
  summary:
    'Text anywhere in a file, comments included, has the shape of a real credential. Placeholders such as `your-key-here` pass.',
  document(document, report) {
    for (const { kind, offset, length } of findTokens(document.text)) {
      report({ document, path: [], span: { offset, length } }, `this looks like ${kind}`, {
        hint: 'revoke it, and use a secret input in its place',
      });
    }
  },
};
