import { findLeakedTokens } from '../secrets/tokens.ts';
import type { Rule } from './rule.ts';

export const leakedToken: Rule = {
  id: 'leaked-token',
  severity: 'error',
  mandatory: true,
  summary:
    'Text anywhere in a file, comments and escaped text included, has the shape of a real credential. Placeholders such as `your-key-here` pass, and so does the password of an example address on localhost.',
  document(document, report) {
    for (const { kind, offset, length } of findLeakedTokens(document.text)) {
      report({ document, path: [], span: { offset, length } }, `this looks like ${kind}`, {
        hint: 'revoke it, and use a secret input in its place',
      });
    }
  },
};
