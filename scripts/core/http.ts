import { codeOf, messageOf, RosterError } from './errors.ts';
import { isLoopback } from './network.ts';

const PROXY_VARIABLES = ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY'];

/** What a package manager's own settings say of the way to its index. They win over the variables. */
export interface Connection {
  proxy?: string;
  noProxy?: string;
  tls?: { ca?: string; rejectUnauthorized: boolean };
}

type Agent = RequestInit['dispatcher'];

const agents = new Map<string, Promise<Agent>>();

async function createAgent({ proxy, noProxy, tls }: Connection): Promise<Agent> {
  const { EnvHttpProxyAgent } = await import('undici');
  try {
    // Many proxies allow a tunnel only to port 443, so plain http is handed over as it is.
    const agent = new EnvHttpProxyAgent({
      proxyTunnel: false,
      httpProxy: proxy,
      httpsProxy: proxy,
      noProxy,
      connect: tls,
    });
    // Node's types describe its own copy of undici, which is of another version.
    return agent as unknown as Agent;
  } catch {
    // The value may hold a password.
    const setting = proxy ? 'the proxy setting' : 'HTTPS_PROXY or HTTP_PROXY';
    throw new RosterError(`${setting} is not an address such as http://proxy.example.com:3128`);
  }
}

/**
 * Headers that keep a connection from being used again. When a kept connection turns out to be dead, nothing tells
 * whether the request arrived, so one that must not be repeated needs a new connection.
 */
export const SINGLE_USE = { connection: 'close' };

/**
 * Every request that this tool makes. It honours HTTPS_PROXY, HTTP_PROXY and NO_PROXY, but a proxy cannot reach this
 * machine's loopback. No redirect is followed: where one may lead is the caller's to judge.
 */
export async function sendRequest(
  url: string | URL,
  init: RequestInit = {},
  given: Connection = {},
): Promise<Response> {
  const hasProxy = given.proxy !== undefined || PROXY_VARIABLES.some((name) => process.env[name]);
  const isDirect = !hasProxy || isLoopback(new URL(url).origin);
  if (isDirect && !(given.tls && new URL(url).protocol === 'https:'))
    return fetch(url, { ...init, redirect: 'manual' });
  const connection = isDirect ? { noProxy: '*', tls: given.tls } : given;
  const key = JSON.stringify(connection);
  if (!agents.has(key)) agents.set(key, createAgent(connection));
  return fetch(url, { ...init, redirect: 'manual', dispatcher: await agents.get(key) });
}

/** Why a connection failed, which `fetch` keeps in the last of its error's causes. */
export function networkReason(error: unknown): string {
  if (error instanceof Error && error.cause) return networkReason(error.cause);
  // When every address of a host fails, Node's error has a code and no message.
  return messageOf(error) || (codeOf(error) ?? 'no reason given');
}
