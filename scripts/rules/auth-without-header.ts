import { own } from '../core/json.ts';
import { mayBeCredentialName } from '../secrets/names.ts';
import type { Rule } from './rule.ts';

export const authWithoutHeader: Rule = {
  id: 'auth-without-header',
  severity: 'error',
  validateOnly: true,
  summary:
    "A server's auth is `bearer`, but its remote source sends no token. A warning for `api_key`, which a local source may be alone in needing.",
  source({ value, values, server, at, lost }, report) {
    const type = server.value.auth?.type;
    if (value.type !== 'remote' || (type !== 'bearer' && type !== 'api_key') || lost('headers')) return;
    const hasOwnHeader = Object.keys(value.headers ?? {}).some(mayBeCredentialName);
    const isSecret = (name: string): boolean => own(server.value.inputs, name)?.secret ?? mayBeCredentialName(name);
    const sendsSecret = values.some(({ inputs }) => inputs.some(isSecret));
    if (hasOwnHeader || sendsSecret) return;
    const header = type === 'bearer' ? 'Authorization: Bearer ${TOKEN}' : 'X-Api-Key: ${API_KEY}';
    report(server.at('auth', 'type'), `the auth is ${type}, but no header of the remote source carries it`, {
      hint: `give it a header such as "${header}", and declare that input as secret`,
      severity: type === 'bearer' ? 'error' : 'warning',
      related: at(),
    });
  },
};
