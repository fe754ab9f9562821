import { createHash } from 'node:crypto';
import type { AuthorizationServerMetadata, OAuthClientInformation, OAuthTokens } from '@modelcontextprotocol/client';
import { valueAt } from '../../../core/json.ts';
import { PrivateFile } from '../../private-file.ts';
import type { Endpoint } from '../endpoint.ts';

/** The authorization server that a server named at sign-in. Its tokens and client go to no other. */
export interface Issuer {
  url: string;
  metadata?: AuthorizationServerMetadata;
  /** What tokens are asked for, as the server spells it. */
  resource?: string;
}

/** What a sign-in leaves behind. */
export interface Credentials {
  issuer: Issuer;
  /** A client that was registered at sign-in. One that the entry names is not stored. */
  registered?: { client: OAuthClientInformation; port: number };
  scope?: string;
  tokens: OAuthTokens;
  /** When the tokens arrived, in milliseconds since 1970. */
  obtained: number;
}

/** One server's credentials, found by its address, so that an entry that moves elsewhere takes no token along. */
export function credentialFile({ url, auth }: Endpoint): PrivateFile<Credentials> {
  const key = createHash('sha256').update(JSON.stringify([url.href, auth?.client_id]));
  const isSound = (stored: unknown): boolean =>
    typeof valueAt(stored, ['tokens', 'access_token']) === 'string' &&
    typeof valueAt(stored, ['issuer', 'url']) === 'string';
  return new PrivateFile('oauth', `${key.digest('hex').slice(0, 32)}.json`, isSound);
}

/** Drops a server's tokens and registered client. Tells whether there were any. */
export async function forgetSignIn(endpoint: Endpoint): Promise<boolean> {
  let existed = false;
  await credentialFile(endpoint).update((stored) => {
    existed = stored !== undefined;
    return undefined;
  });
  return existed;
}
