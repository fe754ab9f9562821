import { didYouMean } from '../core/suggest.ts';
import { listOf } from '../core/words.ts';
import { keyOf } from '../documents/finding.ts';
import type { Rule } from './rule.ts';

const USUAL = ['api_key', 'bearer', 'oauth'];

export const authType: Rule = {
  id: 'auth-type',
  severity: 'warning',
  summary:
    "A tool's `auth_type` is unusual or at odds with `auth_required`, or a server has OAuth settings without OAuth.",
  server({ server }, report) {
    const { auth } = server.value;
    if (!auth || auth.type === 'oauth') return;
    for (const field of Object.keys(auth).filter((key) => key !== 'type')) {
      report(keyOf(server.at('auth', field)), `"${field}" is only used with OAuth`, {
        hint: 'remove it, or set the type to oauth',
      });
    }
  },
  registry({ tools }, report) {
    for (const { value, at } of tools) {
      const { auth_type: type, auth_required: required } = value;
      if (typeof type !== 'string' || (type === 'none' && !required)) continue;
      if (required === false || type === 'none') {
        report(at('auth_type'), `"auth_type" is ${type}, but "auth_required" is ${required}`, {
          hint: 'make them agree',
        });
      } else if (!USUAL.includes(type)) {
        report(at('auth_type'), `"${type}" is not a usual auth type`, {
          hint: didYouMean(type, USUAL) ?? `clients know ${listOf(USUAL)}`,
        });
      }
    }
  },
};
