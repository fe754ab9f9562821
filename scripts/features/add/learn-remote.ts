import { extractWWWAuthenticateParams, type Implementation } from '@modelcontextprotocol/client';
import { displayUrl } from '../../core/download.ts';
import { RosterError } from '../../core/errors.ts';
import type { HttpTransport } from '../../model/launch/plan.ts';
import { guessTransport } from '../../model/launch/transport.ts';
import { connectClient } from '../../runtime/connect.ts';
import { plainMessage } from '../../runtime/failures.ts';
import { listTools } from '../../runtime/list-tools.ts';
import { Endpoint, type RemoteTarget } from '../../runtime/remote/endpoint.ts';
import { RemoteError } from '../../runtime/remote/errors.ts';
import { request } from '../../runtime/remote/http.ts';
import { discoverIssuer } from '../../runtime/remote/oauth/issuer.ts';
import { remoteTransport } from '../../runtime/remote/transport.ts';
import type { Inquiry, Learnt } from './learnt.ts';

const TIMEOUT_MS = 20_000;
// With this, no stored sign-in is used: the entry is for people who have none yet.
const AS_A_STRANGER = { auth: { type: 'none' } } as const;
const WANTS = { oauth: 'a sign-in', bearer: 'a bearer token', unknown: 'credentials, and does not say which' };

export async function learnRemote(url: string, { given, terminal }: Inquiry): Promise<Learnt> {
  const transports: HttpTransport[] = ['streamable-http', 'sse'];
  if (guessTransport(url)) transports.reverse();
  const failures: unknown[] = [];
  for (const transport of transports) {
    const target = { transport, url: [url] };
    try {
      const info = await greet(target);
      terminal.notice(`Found a server that speaks ${transport}, and lists its tools without a sign-in`);
      const about = { description: info?.description, homepage: info?.websiteUrl };
      return { answers: { url, transport, auth: given.header ? undefined : 'none' }, about };
    } catch (error) {
      failures.push(error);
      const kind = error instanceof RemoteError ? error.kind : undefined;
      if (kind === 'unreachable') break;
      if (kind !== 'needs-auth') continue;
      const auth = await credentialsFor(target);
      terminal.notice(
        `Found a server that wants ${WANTS[auth ?? 'unknown']}. Until it has that, ${transport} is assumed.`,
      );
      return { answers: { url, transport, auth }, about: {} };
    }
  }
  throw new RosterError(
    `no MCP server answers at ${displayUrl(url)}: ${plainMessage(failures[0])}`,
    'to write the entry without a lookup, give an id and --url URL',
  );
}

/** Some servers greet anyone, and ask for a sign-in only when their tools are listed. */
async function greet(target: RemoteTarget): Promise<Implementation | undefined> {
  const client = await connectClient(() => remoteTransport(target, AS_A_STRANGER), { timeout: TIMEOUT_MS });
  try {
    await listTools(client, { timeout: TIMEOUT_MS, signal: AbortSignal.timeout(TIMEOUT_MS) });
    return client.getServerVersion();
  } finally {
    await client.close();
  }
}

/** A server that signs people in says so in its challenge, or publishes an issuer at a well-known address. */
async function credentialsFor(target: RemoteTarget): Promise<'oauth' | 'bearer' | undefined> {
  const endpoint = new Endpoint(target, AS_A_STRANGER);
  const method = endpoint.isStreamable ? 'POST' : 'GET';
  const response = await request(endpoint, endpoint.url, { method, signal: AbortSignal.timeout(TIMEOUT_MS) });
  await response.body?.cancel();
  if (extractWWWAuthenticateParams(response).resourceMetadataUrl) return 'oauth';
  const found = await discoverIssuer(endpoint, undefined).catch(() => undefined);
  if (found?.issuer.metadata || found?.issuer.resource) return 'oauth';
  return /^bearer\b/i.test(response.headers.get('www-authenticate') ?? '') ? 'bearer' : undefined;
}
