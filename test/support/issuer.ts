import { generateKeyPairSync, randomUUID } from 'node:crypto';
import Provider from 'oidc-provider';
import { httpServer, upstream } from './upstream.ts';

const jwks = { keys: [generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ format: 'jwk' })] };
const HOUR = 3600;

/**
 * An MCP server behind oidc-provider, which rotates refresh tokens and revokes the grant when one is used twice.
 * `seen` counts what the provider granted. `rules.scope` is what the server demands, and `rules.user` who signs in.
 */
export async function protectedUpstream({ clients = [], ...options } = {}) {
  const rules = { scope: 'read', user: 'someone', issuerDown: false };
  const seen = { registrations: 0, authorization_code: 0, refresh_token: 0, tokens: [] };
  const issuer = await httpServer((request, response) => serve(request, response));
  const provider = new Provider(issuer.origin, {
    clients,
    jwks,
    clientDefaults: { id_token_signed_response_alg: 'ES256' },
    cookies: { keys: [randomUUID()] },
    scopes: ['openid', 'offline_access', 'read', 'write'],
    rotateRefreshToken: true,
    ttl: { AccessToken: HOUR, RefreshToken: HOUR, Grant: HOUR, Interaction: HOUR, Session: HOUR },
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: clients.length === 0 },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo: (_, audience) => ({ scope: 'read write', audience }),
      },
    },
  });
  provider.on('registration_create.success', () => seen.registrations++);
  provider.on('grant.success', ({ oidc, body }) => {
    seen[oidc.params.grant_type]++;
    seen.tokens.push(body);
  });

  const answer = provider.callback();
  const serve = async (request, response) => {
    if (rules.issuerDown) return response.writeHead(503).end();
    if (!request.url.startsWith('/interaction/')) return answer(request, response);
    if (!rules.user) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId: rules.user, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    grant.addResourceScope(params.resource, params.scope);
    const result = { login: { accountId: rules.user }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  };

  const guard = async (request, response) => {
    if (request.url === '/resource') {
      const metadata = { resource: server.url, authorization_servers: [issuer.origin], scopes_supported: ['read'] };
      return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(metadata));
    }
    const token = await provider.AccessToken.find(request.headers.authorization?.slice('Bearer '.length) ?? '');
    const isValid = token?.aud === server.url;
    if (isValid && token.scopes.has(rules.scope)) return false;
    const fault = isValid ? `error="insufficient_scope", scope="${rules.scope}", ` : '';
    const challenge = `Bearer ${fault}resource_metadata="${server.origin}/resource"`;
    return response.writeHead(isValid ? 403 : 401, { 'www-authenticate': challenge }).end();
  };
  const server = await upstream({ ...options, guard });

  const end = (Model, field) =>
    Promise.all(seen.tokens.map(async (body) => (await Model.find(body[field]))?.destroy()));
  return Object.assign(server, {
    issuer,
    rules,
    seen,
    expireAccessTokens: () => end(provider.AccessToken, 'access_token'),
    revokeRefreshTokens: () => end(provider.RefreshToken, 'refresh_token'),
  });
}

/** Follows a sign-in link as a browser would, and returns the last page. `tamper` may change the way back. */
export async function browse(link, tamper = () => {}) {
  const cookies = new Map();
  for (let url = new URL(link); ; ) {
    if (url.pathname === '/callback') tamper(url.searchParams);
    const response = await fetch(url, { redirect: 'manual', headers: { cookie: [...cookies.values()].join('; ') } });
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
    const page = await response.text();
    if (!response.headers.has('location')) return page;
    url = new URL(response.headers.get('location'), url);
  }
}
