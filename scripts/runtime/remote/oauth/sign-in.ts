import {
  computeScopeUnion,
  exchangeAuthorization,
  type OAuthClientInformation,
  registerClient,
  startAuthorization,
  validateAuthorizationResponseIssuer,
} from '@modelcontextprotocol/client';
import { messageOf, RosterError } from '../../../core/errors.ts';
import type { Endpoint } from '../endpoint.ts';
import { type PendingSignIn, RemoteError } from '../errors.ts';
import { type Callback, openCallback } from './callback.ts';
import { credentialFile, type Issuer } from './credentials.ts';
import { checkAddress, discoverIssuer, entryClient, issuerFetch } from './issuer.ts';

/** What the server's WWW-Authenticate header asked for. */
interface Challenge {
  resourceMetadataUrl?: URL;
  scope?: string;
  error?: string;
}

/** Starts an authorization code flow with PKCE. */
export async function beginSignIn(endpoint: Endpoint, challenge: Challenge): Promise<PendingSignIn> {
  const fail = (error: unknown): never => {
    const hint = error instanceof RosterError ? error.hint : undefined;
    throw new RemoteError('needs-auth', `the sign-in failed: ${endpoint.quote(messageOf(error))}`, { hint });
  };
  const pending = await begin(endpoint, challenge).catch(fail);
  const done = pending.done.catch(fail);
  // A caller that cancels need not wait for the outcome.
  done.catch(() => {});
  return { ...pending, done };
}

async function begin(endpoint: Endpoint, challenge: Challenge): Promise<PendingSignIn> {
  const file = credentialFile(endpoint);
  const { issuer, scopes } = await discoverIssuer(endpoint, challenge.resourceMetadataUrl);
  const named = entryClient(endpoint);
  const stored = file.read();
  const earlier = stored?.issuer.url === issuer.url ? stored : undefined;
  if (named?.client_secret && stored && !earlier) {
    throw new RosterError(
      `the server now names ${issuer.url} for sign-in, and the client's secret belongs to ${stored.issuer.url}`,
      'if that move is expected, reset the sign-in',
    );
  }

  const configured = endpoint.auth?.scopes?.join(' ');
  const wanted =
    challenge.error === 'insufficient_scope'
      ? computeScopeUnion(configured, earlier?.scope, challenge.scope)
      : computeScopeUnion(configured || challenge.scope || scopes?.join(' '), earlier?.scope);
  // Asked for alone, offline_access would replace the issuer's default scopes.
  const offline = wanted && issuer.metadata?.scopes_supported?.includes('offline_access');
  const scope = offline ? computeScopeUnion(wanted, 'offline_access') : wanted;

  const fixedPort = endpoint.auth?.callback_port;
  const callback = await (fixedPort
    ? openCallback(fixedPort)
    : openCallback(earlier?.registered?.port ?? 0).catch(() => openCallback(0)));
  try {
    // A client is registered for one redirect address and one set of scopes.
    const reusable = earlier?.registered?.port === callback.port && earlier.scope === scope;
    const client =
      named ??
      (reusable ? earlier.registered?.client : undefined) ??
      (await register(endpoint, issuer, callback, scope));
    endpoint.hide(client.client_secret);
    const { redirectUri, state, port } = callback;
    const common = { metadata: issuer.metadata, resource: issuer.resource, clientInformation: client };
    const { authorizationUrl, codeVerifier } = await startAuthorization(issuer.url, {
      ...common,
      redirectUrl: redirectUri,
      scope,
      state,
    });
    checkAddress(endpoint, authorizationUrl);

    const done = callback.receive(async (query) => {
      const tokens = await exchangeAuthorization(issuer.url, {
        ...common,
        ...readAnswer(issuer, query),
        codeVerifier,
        redirectUri,
        fetchFn: issuerFetch(endpoint),
      });
      const registered = named ? undefined : { client, port };
      await file.update(() => ({ issuer, registered, scope, tokens, obtained: Date.now() }));
    });
    return { url: authorizationUrl.href, done, cancel: callback.close };
  } catch (error) {
    callback.close();
    throw error;
  }
}

async function register(
  endpoint: Endpoint,
  { url, metadata }: Issuer,
  { redirectUri }: Callback,
  scope: string | undefined,
): Promise<OAuthClientInformation> {
  if (metadata && !metadata.registration_endpoint) {
    throw new RosterError(
      `${url} does not register clients`,
      'register one there, and set auth.client_id in the entry',
    );
  }
  const methods = metadata?.token_endpoint_auth_methods_supported;
  const method = ['none', 'client_secret_basic', 'client_secret_post'].find((name) => methods?.includes(name));
  const canRefresh = metadata?.grant_types_supported?.includes('refresh_token') ?? true;
  return registerClient(url, {
    metadata,
    scope,
    clientMetadata: {
      client_name: 'mcp-roster',
      application_type: 'native',
      redirect_uris: [redirectUri],
      response_types: ['code'],
      grant_types: ['authorization_code', ...(canRefresh ? ['refresh_token'] : [])],
      token_endpoint_auth_method: method ?? 'none',
    },
    fetchFn: issuerFetch(endpoint),
  });
}

function readAnswer({ metadata }: Issuer, query: URLSearchParams): { authorizationCode: string; iss?: string } {
  const iss = query.get('iss') ?? undefined;
  // First, so that not even an error's text is taken from another issuer.
  validateAuthorizationResponseIssuer({
    iss,
    expectedIssuer: metadata?.issuer,
    issParameterSupported: metadata?.authorization_response_iss_parameter_supported === true,
  });
  const authorizationCode = query.get('code');
  if (authorizationCode) return { authorizationCode, iss };
  const reason = [query.get('error'), query.get('error_description')].filter(Boolean).join(': ');
  throw new RosterError(reason || 'the browser came back without a code');
}
