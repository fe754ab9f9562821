import { codeOf, messageOf, RosterError } from './errors.ts';
import { isLoopback } from './network.ts';

const PROXY_VARIABLES = ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY'];

let proxyAgent: Promise<RequestInit['dispatcher']> | undefined;

async function createProxyAgent(): Promise<RequestInit['dispatcher']> {
  const { EnvHttpProxyAgent } = await import('undici');
  try {
    // Many proxies allow a tunnel only to port 443, so plain http is handed over as it is.
    const agent = new EnvHttpProxyAgent({ proxyTunnel: false });
    // Node's types describe its own copy of undici, which is of another version.
    return agent as unknown as RequestInit['dispatcher'];
  } catch {
    // The value may hold a password.
    throw new RosterError('HTTPS_PROXY or HTTP_PROXY is not an address such as http://proxy.example.com:3128');
  }
}

/**
 * Every request that this tool makes. It honours HTTPS_PROXY, HTTP_PROXY and NO_PROXY, but a proxy cannot reach this
 * machine's loopback. No redirect is followed: where one may lead is the caller's to judge.
 */
export async function sendRequest(url: string | URL, init: RequestInit = {}): Promise<Response> {
  const isDirect = isLoopback(new URL(url).origin) || !PROXY_VARIABLES.some((name) => process.env[name]);
  if (isDirect) return fetch(url, { ...init, redirect: 'manual' });
  proxyAgent ??= createProxyAgent();
  return fetch(url, { ...init, redirect: 'manual', dispatcher: await proxyAgent });
}

/** Why a connection failed, which `fetch` keeps in the last of its error's causes. */
export function networkReason(error: unknown): string {
  if (error instanceof Error && error.cause) return networkReason(error.cause);
  // When every address of a host fails, Node's error has a code and no message.
  return messageOf(error) || (codeOf(error) ?? 'no reason given');
}
