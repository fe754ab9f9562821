import { RosterError, UsageError } from './errors.ts';
import { networkReason, sendRequest } from './http.ts';
import { isLoopback } from './network.ts';
import { parsesAsUrl } from './parses-as-url.ts';
import { readBytes } from './text.ts';

const MAX_REDIRECTS = 10;

export interface DownloadOptions {
  /** The most bytes to accept. */
  limit: number;
  /** Seconds for the whole download, so that a slow endless one ends too. */
  timeout?: number;
  /** For content that is verified by its digest. */
  allowHttp?: boolean;
  /** Sent as a bearer token, but never once a redirect has left the first origin. */
  token?: string;
  signal?: AbortSignal;
}

export function isUrl(location: string): boolean {
  return /^[a-z][a-z0-9+.-]+:\/\//i.test(location);
}

/** An address without its user, query and fragment, where presigned links keep their credentials. */
export function displayUrl(address: string): string {
  if (!parsesAsUrl(address)) return address.replace(/[?#].*/s, '');
  const { protocol, host, pathname } = new URL(address);
  return `${protocol}//${host}${pathname}`;
}

/** Fetches over https, or http on loopback; every redirect is held to the same. */
export async function download(address: string, options: DownloadOptions): Promise<Buffer> {
  const { limit, timeout = 120, allowHttp = false } = options;
  const name = displayUrl(address);
  const isAllowed = (url: URL): boolean =>
    url.protocol === 'https:' || (url.protocol === 'http:' && (allowHttp || isLoopback(url.origin)));
  if (!parsesAsUrl(address) || !isAllowed(new URL(address)))
    throw new UsageError(`${name} is not an https address, or http on this machine`);

  const deadline = AbortSignal.timeout(timeout * 1000);
  const signal = AbortSignal.any([deadline, ...(options.signal ? [options.signal] : [])]);
  let url = new URL(address);
  let headers: Record<string, string> = options.token ? { authorization: `Bearer ${options.token}` } : {};
  try {
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const response = await sendRequest(url, { signal, headers });
      if (response.ok) return response.body ? await readBytes(response.body, limit, name) : Buffer.alloc(0);
      await response.body?.cancel();
      const location = response.headers.get('location');
      if (response.status >= 400 || location === null)
        throw new RosterError(`${name} answered HTTP ${response.status}`);
      if (new URL(location, url).origin !== url.origin) headers = {};
      url = new URL(location, url);
      if (!isAllowed(url)) throw new RosterError(`${name} redirects to ${displayUrl(url.href)}, which is not https`);
    }
  } catch (error) {
    if (error instanceof RosterError) throw error;
    if (deadline.aborted) throw new RosterError(`${name} did not finish downloading within ${timeout} seconds`);
    const reason = networkReason(error).replaceAll(url.href, name);
    throw new RosterError(`cannot download ${name}: ${reason}`);
  }
  throw new RosterError(`${name} redirects more than ${MAX_REDIRECTS} times`);
}
