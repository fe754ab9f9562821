import {
  checkResourceAllowed,
  discoverOAuthServerInfo,
  type FetchLike,
  type OAuthClientInformation,
} from '@modelcontextprotocol/client';
import { RosterError } from '../../../core/errors.ts';
import { referralFault } from '../../../core/network.ts';
import { parseTemplate } from '../../../model/template.ts';
import type { Endpoint } from '../endpoint.ts';
import { request, smallBody } from '../http.ts';
import type { Issuer } from './credentials.ts';

const REQUEST_MS = 30_000;

/** A server chooses the addresses of its sign-in. */
export function checkAddress(endpoint: Endpoint, url: URL): void {
  const fault = referralFault(endpoint.url, url);
  if (fault) throw new RosterError(`the server points to ${fault}`);
}

/** Fetches for discovery, registration and tokens. None of the entry's headers go along. */
export function issuerFetch(endpoint: Endpoint): FetchLike {
  return async (url, init) => {
    checkAddress(endpoint, new URL(url));
    // No caller can abort it: a refresh that is cut off loses the rotated token.
    const response = await request(endpoint, url, { ...init, signal: AbortSignal.timeout(REQUEST_MS) });
    const body = await smallBody(response);
    return new Response(body.length > 0 ? body : null, response);
  };
}

/** Asks the server who issues its tokens, and which scopes it knows. */
export async function discoverIssuer(
  endpoint: Endpoint,
  resourceMetadataUrl: URL | undefined,
): Promise<{ issuer: Issuer; scopes?: string[] }> {
  const server = new URL(endpoint.url.pathname, endpoint.url.origin);
  const found = await discoverOAuthServerInfo(server, { resourceMetadataUrl, fetchFn: issuerFetch(endpoint) });
  const { resource, scopes_supported: scopes } = found.resourceMetadata ?? {};
  if (resource !== undefined && !checkResourceAllowed({ requestedResource: server, configuredResource: resource })) {
    throw new RosterError(`the server asks for a token that is meant for another, ${resource}`);
  }
  return {
    issuer: { url: found.authorizationServerUrl, metadata: found.authorizationServerMetadata, resource },
    scopes,
  };
}

/** The client that the entry names. */
export function entryClient(endpoint: Endpoint): OAuthClientInformation | undefined {
  const { client_id, client_secret } = endpoint.auth ?? {};
  if (client_id === undefined) return undefined;
  return { client_id, ...(client_secret && { client_secret: endpoint.fill(parseTemplate(client_secret)) }) };
}
