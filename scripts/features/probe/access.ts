import type { CatalogServer, Source } from '../../model/types.generated.ts';
import type { GatheredInputs } from '../../runtime/inputs.ts';
import type { Observation } from './examine.ts';

export const MARK_HINT =
  'if it exists, but needs the company\'s network or credentials, mark the source "private: true"';

/**
 * Holds a server's answer to what its entry says of access: `private` excuses an address that is out of reach, and
 * `auth: none` allows no refusal. For a package, `lookUp` does the same with its index's answer.
 */
export function judgeAccess(
  server: CatalogServer,
  source: Source,
  seen: Observation,
  { secrets }: GatheredInputs,
): Observation {
  if (source.private) {
    if (!seen.isOutOfReach) return seen;
    return { ...seen, verdict: 'needs-auth', notes: ['it is private, and out of reach from here', ...seen.notes] };
  }
  // With a key of the user's, a refusal may be about that key.
  if (seen.verdict === 'needs-auth' && server.auth?.type === 'none' && secrets.length === 0) {
    const reason = 'the entry says "auth: none", but the server refuses a client that has no credentials';
    return { ...seen, verdict: 'unhealthy', notes: [reason, ...seen.notes, MARK_HINT] };
  }
  return seen.isOutOfReach ? { ...seen, notes: [...seen.notes, MARK_HINT] } : seen;
}
