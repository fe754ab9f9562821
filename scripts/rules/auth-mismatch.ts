import { needsCredentials } from '../model/auth.ts';
import type { Rule } from './rule.ts';

const needsAuth = (level: string | undefined): boolean => level !== undefined && level !== 'low';

export const authMismatch: Rule = {
  id: 'auth-mismatch',
  severity: 'warning',
  summary:
    'A remote server, or a tool in `tools_registry.json`, is rated `medium` or above but needs no authentication.',
  server({ server, sources }, report) {
    const { safety_level: level } = server.value;
    if (!needsAuth(level) || !sources.some(({ value }) => value.type === 'remote')) return;
    if (server.lost('auth') || server.lost('inputs')) return;
    if (needsCredentials(server.value)) return;
    report(server.at('safety_level'), `a remote server rated ${level} should need authentication`, {
      hint: 'state its "auth", or check the safety level',
    });
  },
  registry({ tools }, report) {
    for (const { value, at } of tools) {
      if (!needsAuth(value.safety_level) || value.auth_required !== false) continue;
      report(at('auth_required'), `a tool rated ${value.safety_level} should need authentication`, {
        hint: 'check "auth_required" and the safety level',
      });
    }
  },
};
