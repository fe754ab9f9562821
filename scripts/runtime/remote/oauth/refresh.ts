import { OAuthError, OAuthErrorCode, refreshAuthorization } from '@modelcontextprotocol/client';
import { messageOf } from '../../../core/errors.ts';
import type { PrivateFile } from '../../private-file.ts';
import type { Endpoint } from '../endpoint.ts';
import { RemoteError } from '../errors.ts';
import type { Credentials } from './credentials.ts';
import { entryClient, issuerFetch } from './issuer.ts';

const PASSING_FAULTS: string[] = [
  OAuthErrorCode.ServerError,
  OAuthErrorCode.TemporarilyUnavailable,
  OAuthErrorCode.TooManyRequests,
];

export function hasExpired({ tokens, obtained }: Credentials): boolean {
  return Boolean(tokens.expires_in) && Date.now() >= obtained + Number(tokens.expires_in) * 1000;
}

/**
 * Replaces stale tokens, unless another request or process has done so: an issuer that rotates refresh tokens takes a
 * second use of one for theft, and ends the sign-in. Credentials that it refuses are dropped.
 */
export function refresh(endpoint: Endpoint, file: PrivateFile<Credentials>, stale: Credentials): Promise<void> {
  return file.update(async (stored) => {
    if (stored?.obtained !== stale.obtained || !stored.tokens.refresh_token) return stored;
    const { issuer } = stored;
    const clientInformation = entryClient(endpoint) ?? stored.registered?.client;
    if (!clientInformation) return undefined;
    endpoint.hide(clientInformation.client_secret);
    try {
      const tokens = await refreshAuthorization(issuer.url, {
        metadata: issuer.metadata,
        resource: issuer.resource,
        clientInformation,
        refreshToken: stored.tokens.refresh_token,
        fetchFn: issuerFetch(endpoint),
      });
      return { ...stored, tokens, obtained: Math.max(Date.now(), stored.obtained + 1) };
    } catch (error) {
      if (error instanceof OAuthError && !PASSING_FAULTS.includes(error.code)) return undefined;
      throw new RemoteError('unreachable', `cannot renew the sign-in: ${endpoint.quote(messageOf(error))}`);
    }
  });
}
