import {
  type FetchLike,
  isJSONRPCRequest,
  type JSONRPCMessage,
  type RequestId,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
  type TransportSendOptions,
} from '@modelcontextprotocol/client';
import { messageOf, RosterError } from '../../core/errors.ts';
import { valueAt } from '../../core/json.ts';
import { Endpoint, type EndpointOptions, type RemoteTarget } from './endpoint.ts';
import { CUT_OFF, RemoteError } from './errors.ts';
import { checked, mediaType, request } from './http.ts';
import { type SignInHook, withOAuth } from './oauth/authorize.ts';

const GOODBYE_MS = 1000;

export interface RemoteOptions extends EndpointOptions {
  /** Shows the user a sign-in page; the request then waits for the sign-in. Without it, the request fails as `needs-auth`. */
  signIn?: SignInHook;
}

/** A transport to a server over HTTP. `start` and `send` reject with a `RemoteError`. */
export function remoteTransport(target: RemoteTarget, options: RemoteOptions = {}): Transport {
  return new RemoteTransport(target, options);
}

class RemoteTransport implements Transport {
  onmessage: Transport['onmessage'];
  onerror: Transport['onerror'];
  onclose: Transport['onclose'];
  readonly hasPerRequestStream: boolean;
  readonly #endpoint: Endpoint;
  readonly #inner: Transport;
  readonly #unanswered = new Set<RequestId>();
  #state: 'new' | 'open' | 'closed' = 'new';
  /** EventSource keeps only the text of an error, so the SSE transport's start loses the error itself. */
  #lastFailure: unknown;

  constructor(target: RemoteTarget, options: RemoteOptions) {
    const endpoint = new Endpoint(target, options);
    const streamable = endpoint.isStreamable;
    const plain: FetchLike = (url, init) =>
      request(endpoint, url, { ...init, headers: endpoint.headers(init?.headers) });
    const authorized = endpoint.usesOAuth ? withOAuth(endpoint, plain, options.signIn) : plain;
    const send = checked(endpoint, authorized);
    const fetch: FetchLike = (url, init) =>
      send(url, init).catch((error) => {
        // A streamable server need not offer a stream of its own, or a way to end the session.
        if (streamable && init?.method !== 'POST' && error.status === 405) return new Response(null, { status: 405 });
        this.#lastFailure = error;
        throw error;
      });

    this.hasPerRequestStream = streamable;
    this.#endpoint = endpoint;
    this.#inner = new (streamable ? StreamableHTTPClientTransport : SSEClientTransport)(endpoint.url, { fetch });
    this.#inner.onmessage = (message) => this.#receive(message);
    this.#inner.onerror = (error) => {
      if (this.#state !== 'open') return;
      this.onerror?.(this.#explain(error));
      // An SSE session ends with its stream. EventSource would go on with a new one that was never initialised.
      if (error instanceof SseError) void this.close();
    };
  }

  get sessionId(): string | undefined {
    return this.#inner.sessionId;
  }

  setProtocolVersion(version: string): void {
    this.#inner.setProtocolVersion?.(version);
  }

  async start(): Promise<void> {
    try {
      await this.#inner.start();
      if (this.#state === 'new') this.#state = 'open';
    } catch (error) {
      await this.#inner.close();
      throw this.#explain(this.#lastFailure ?? error);
    }
  }

  async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    const id = isJSONRPCRequest(message) ? message.id : undefined;
    if (id !== undefined) this.#unanswered.add(id);
    if ('method' in message && message.method === 'notifications/cancelled') {
      this.#unanswered.delete(message.params?.requestId as RequestId);
    }
    // The SDK would wait for its timeout after a server died in the middle of a request.
    const onRequestStreamEnd = (): void => {
      if (id === undefined || !this.#unanswered.has(id)) return;
      this.#receive({ jsonrpc: '2.0', id, error: CUT_OFF });
    };
    try {
      await this.#inner.send(message, { onRequestStreamEnd, ...options });
    } catch (error) {
      if (id !== undefined) this.#unanswered.delete(id);
      throw this.#explain(error);
    }
  }

  async close(): Promise<void> {
    if (this.#state === 'closed') return;
    this.#state = 'closed';
    if (this.#inner instanceof StreamableHTTPClientTransport && this.sessionId !== undefined) {
      const giveUp = setTimeout(() => this.#inner.close(), GOODBYE_MS);
      // Ending the session is a courtesy: the server drops it sooner or later anyway.
      await this.#inner.terminateSession().catch(() => {});
      clearTimeout(giveUp);
    }
    await this.#inner.close();
    this.onclose?.();
  }

  #receive(message: JSONRPCMessage): void {
    if (!('method' in message) && message.id !== undefined) this.#unanswered.delete(message.id);
    this.onmessage?.(message);
  }

  #explain(error: unknown): RosterError {
    if (error instanceof RosterError) return error;
    const endpoint = this.#endpoint;
    const notMcp = (contentType = 'no content type'): RemoteError =>
      new RemoteError(
        'bad-response',
        `the server answered HTTP 200 (${endpoint.quote(contentType)}), which is not MCP`,
        {
          status: 200,
          contentType,
        },
      );
    if (error instanceof SdkError && error.code === SdkErrorCode.ClientHttpUnexpectedContent) {
      return notMcp(mediaType(valueAt(error.data, ['contentType']) as string | null));
    }
    if (error instanceof Error && ['SyntaxError', 'ZodError'].includes(error.name)) return notMcp('application/json');
    const reason = endpoint.quote(messageOf(error));
    if (error instanceof SdkHttpError) return new RemoteError('bad-response', reason, { status: error.data.status });
    return new RemoteError('unreachable', `the connection failed: ${reason}`);
  }
}
