import type { FetchLike } from '@modelcontextprotocol/client';
import { networkReason, SINGLE_USE, sendRequest } from '../../core/http.ts';
import { valueAt } from '../../core/json.ts';
import { parsesAsUrl } from '../../core/parses-as-url.ts';
import { readBytes } from '../../core/text.ts';
import type { Endpoint } from './endpoint.ts';
import { RemoteError } from './errors.ts';

const SMALL_BODY_BYTES = 1024 * 1024;
const MAX_REDIRECTS = 5;

/** One request, on a connection of its own, that follows no redirect. A network failure becomes a `RemoteError`. */
export async function request(endpoint: Endpoint, url: string | URL, init: RequestInit = {}): Promise<Response> {
  const headers = { ...Object.fromEntries(new Headers(init.headers)), ...SINGLE_USE };
  try {
    return await sendRequest(url, { ...init, headers });
  } catch (error) {
    if (init.signal?.aborted) throw error;
    throw new RemoteError('unreachable', `the connection failed: ${endpoint.quote(networkReason(error))}`);
  }
}

/** The body of an error or of an OAuth document, which has no reason to be large. */
export async function smallBody(response: Response): Promise<Buffer> {
  return response.body ? readBytes(response.body, SMALL_BODY_BYTES, 'the answer') : Buffer.alloc(0);
}

export function mediaType(header: string | null | undefined): string | undefined {
  return header?.split(';')[0]?.trim().toLowerCase() || undefined;
}

export function contentTypeOf(response: Response): string | undefined {
  return mediaType(response.headers.get('content-type'));
}

/** Follows redirects within the origin, and turns each answer that is no success into an error that keeps its status. */
export function checked(endpoint: Endpoint, send: FetchLike): FetchLike {
  return async (url, init = {}) => {
    let address = new URL(url);
    for (let redirects = 0; ; redirects++) {
      const response = await send(address, init);
      if (response.ok) return response;
      const { status } = response;
      const location = response.headers.get('location');
      const isRedirect = status >= 300 && status < 400 && location !== null && parsesAsUrl(location, address.href);
      if (!isRedirect) throw await refusal(endpoint, response);

      await response.body?.cancel();
      address = new URL(location, address);
      const unfollowed = (where: string): RemoteError =>
        new RemoteError('bad-response', `the server redirects ${where} with HTTP ${status}, which is not followed`, {
          status,
          contentType: contentTypeOf(response),
          hint: "put the server's final address in its entry",
        });
      if (address.origin !== endpoint.url.origin) throw unfollowed(`to ${endpoint.quote(address.origin)}`);
      if (init.method !== 'GET' && status < 307) throw unfollowed('in a way that drops the request');
      if (redirects === MAX_REDIRECTS) throw unfollowed('again and again');
    }
  };
}

/** "the server answered HTTP 200 (text/html)" */
export function describeAnswer(endpoint: Endpoint, response: Response): string {
  const contentType = contentTypeOf(response);
  return `the server answered HTTP ${response.status}${contentType ? ` (${endpoint.quote(contentType)})` : ''}`;
}

async function refusal(endpoint: Endpoint, response: Response): Promise<RemoteError> {
  const { status } = response;
  const contentType = contentTypeOf(response);
  const { text, json } = await errorBody(response, contentType);
  const message = valueAt(json, ['error', 'message']);
  const said = typeof message === 'string' ? message : text;
  const reason = `${describeAnswer(endpoint, response)}${said.trim() ? `: ${endpoint.quote(said)}` : ''}`;
  const kind = status === 401 || status === 403 ? 'needs-auth' : 'bad-response';
  return new RemoteError(kind, reason, { status, contentType, body: text });
}

async function errorBody(
  response: Response,
  contentType: string | undefined,
): Promise<{ text: string; json?: unknown }> {
  let text = '';
  try {
    if (contentType === 'text/html' || contentType === 'text/event-stream') await response.body?.cancel();
    else text = (await smallBody(response)).toString();
    return { text, json: JSON.parse(text) };
  } catch {
    return { text };
  }
}
