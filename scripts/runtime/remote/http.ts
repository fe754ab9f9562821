import { type FetchLike, isJSONRPCErrorResponse } from '@modelcontextprotocol/client';
import { networkReason, sendRequest } from '../../core/http.ts';
import { valueAt } from '../../core/json.ts';
import { FILE_BYTES, formatBytes } from '../../core/limits.ts';
import { parsesAsUrl } from '../../core/parses-as-url.ts';
import { readBytes } from '../../core/text.ts';
import type { Endpoint } from './endpoint.ts';
import { RemoteError } from './errors.ts';

const SMALL_BODY_BYTES = 1024 * 1024;

/** One request that follows no redirect. A network failure becomes a `RemoteError`. */
export async function request(endpoint: Endpoint, url: string | URL, init: RequestInit = {}): Promise<Response> {
  try {
    return await sendRequest(url, init);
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

/** Lets through the answers that the SDK can use, and turns the others into errors that keep status and content type. */
export function checked(endpoint: Endpoint, send: FetchLike): FetchLike {
  return async (url, init = {}) => {
    const response = await send(url, init);
    const { status } = response;
    const { method = 'GET' } = init;
    const contentType = mediaType(response.headers.get('content-type'));
    if (response.ok && (method !== 'GET' || contentType === 'text/event-stream')) return bounded(response, contentType);

    const details = { status, contentType };
    const answer = `HTTP ${status}${contentType ? ` (${endpoint.quote(contentType)})` : ''}`;
    const location = response.headers.get('location');
    if (status >= 300 && status < 400 && location !== null && parsesAsUrl(location, String(url))) {
      const { origin } = new URL(location, url);
      if (origin === endpoint.url.origin && (method === 'GET' || status >= 307)) return response;
      await response.body?.cancel();
      const where = origin === endpoint.url.origin ? 'in a way that drops the request' : `to ${endpoint.quote(origin)}`;
      throw new RemoteError(
        'bad-response',
        `the server redirects ${where} with HTTP ${status}, which is not followed`,
        {
          ...details,
          hint: "put the server's final address in its entry",
        },
      );
    }

    const { text, json } = await errorBody(response, contentType);
    const message = valueAt(json, ['error', 'message']);
    const said = typeof message === 'string' ? message : text;
    const reason = `the server answered ${answer}${said.trim() ? `: ${endpoint.quote(said)}` : ''}`;
    if (status === 401 || status === 403) throw new RemoteError('needs-auth', reason, details);
    // The protocol asks for 404. Servers modelled on the SDK's examples answer 400.
    const hasSession = endpoint.isStreamable ? new Headers(init.headers).has('mcp-session-id') : method === 'POST';
    if (hasSession && (status === 404 || (status === 400 && /session/i.test(said)))) {
      throw new RemoteError('expired', reason, details);
    }
    // From 2026-07-28 on, some JSON-RPC errors come with these statuses.
    if ((status === 400 || status === 404) && isJSONRPCErrorResponse(json) && json.id !== undefined) {
      return Response.json(json);
    }
    throw new RemoteError('bad-response', reason, details);
  };
}

/** The SDK buffers a whole body, or a whole event of a stream, so one without end would fill the memory. */
function bounded(response: Response, contentType: string | undefined): Response {
  if (!response.body) return response;
  let bytes = 0;
  let tail = '';
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes > FILE_BYTES) {
        const message = `the server sent a message of more than ${formatBytes(FILE_BYTES)}`;
        throw new RemoteError('bad-response', message, { status: response.status, contentType });
      }
      if (contentType === 'text/event-stream') {
        const text = tail + Buffer.from(chunk).toString('latin1');
        if (/\n\r?\n|\r\r/.test(text)) bytes = 0;
        tail = text.slice(-2);
      }
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(limit), response);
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
