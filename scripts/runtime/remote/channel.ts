import type { FetchLike, JSONRPCMessage } from '@modelcontextprotocol/client';
import { createParser, type ParserCallbacks } from 'eventsource-parser';
import { stringifyExact } from '../../core/exact-json.ts';
import { ANSWER_BYTES, formatBytes } from '../../core/limits.ts';
import { countOf } from '../../core/words.ts';
import { Endpoint, type EndpointOptions, type RemoteTarget } from './endpoint.ts';
import { cutOff, RemoteError } from './errors.ts';
import { checked, contentTypeOf, describeAnswer, request } from './http.ts';
import { type AskUser, type SignInHook, signIn, withOAuth } from './oauth/authorize.ts';

export const EVENT_STREAM = 'text/event-stream';

export interface ChannelOptions extends EndpointOptions {
  /** Shows the user a sign-in page; the request then waits for the sign-in. Without it, the request fails as `needs-auth`. */
  signIn?: SignInHook;
  /** Resolves when the receiver can take more. Until then nothing is read, which in turn makes the server wait. */
  room?(): Promise<void>;
}

type HeaderValues = Record<string, string>;

/** The HTTP requests of one transport, across its sessions. None outlives the work that made it, or the channel. */
export class Channel {
  readonly endpoint: Endpoint;
  readonly fetch: FetchLike;
  readonly #room: ChannelOptions['room'];
  // A listener for each on one shared signal would be slow, and Node would warn of a leak.
  readonly #running = new Set<AbortController>();
  readonly #deadlines = new Set<NodeJS.Timeout>();
  #isSigningIn = false;
  #isClosed = false;

  constructor(target: RemoteTarget, options: ChannelOptions) {
    const endpoint = new Endpoint(target, options);
    const plain: FetchLike = (url, init) =>
      request(endpoint, url, { ...init, headers: endpoint.headers(init?.headers) });
    const askUser = options.signIn && this.#askingThrough(options.signIn);
    this.endpoint = endpoint;
    this.fetch = checked(endpoint, endpoint.usesOAuth ? withOAuth(endpoint, plain, askUser) : plain);
    this.#room = options.room;
  }

  /** Does work whose signal aborts with `stop`, when the channel closes, and when the work is over. */
  async run<T>(work: (signal: AbortSignal) => Promise<T>, stop = new AbortController()): Promise<T> {
    if (this.#isClosed) throw cutOff();
    this.#running.add(stop);
    try {
      return await work(stop.signal);
    } catch (error) {
      stop.signal.throwIfAborted();
      throw error;
    } finally {
      this.#running.delete(stop);
      stop.abort();
    }
  }

  /** Aborts `stop` in `ms`, unless the result is called first. The time that the user takes to sign in does not count. */
  deadline(ms: number, stop: AbortController, hint?: string): () => void {
    const late = `no answer within ${countOf(ms / 1000, 'second')}`;
    const timer = setTimeout(() => {
      if (this.#isSigningIn) timer.refresh();
      else stop.abort(new RemoteError('unreachable', late, { hint }));
    }, ms).unref();
    this.#deadlines.add(timer);
    return () => {
      clearTimeout(timer);
      this.#deadlines.delete(timer);
    };
  }

  /** `run` with a deadline. */
  within<T>(ms: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const stop = new AbortController();
    return this.run(work, stop).finally(this.deadline(ms, stop));
  }

  close(): void {
    this.#isClosed = true;
    for (const stop of this.#running) stop.abort(cutOff());
  }

  post(url: URL, message: JSONRPCMessage, headers: HeaderValues, signal: AbortSignal): Promise<Response> {
    const all = { ...headers, 'content-type': 'application/json', accept: `application/json, ${EVENT_STREAM}` };
    return this.fetch(url, { method: 'POST', headers: all, body: stringifyExact(message), signal });
  }

  async openStream(headers: HeaderValues, signal: AbortSignal): Promise<Response> {
    const init = { method: 'GET', headers: { ...headers, accept: EVENT_STREAM }, signal };
    const response = await this.fetch(this.endpoint.url, init);
    if (contentTypeOf(response) === EVENT_STREAM) return response;
    await response.body?.cancel();
    throw this.fault(response, 'which is not MCP');
  }

  /** For a success that is of no use. */
  fault(response: Response, why: string): RemoteError {
    const details = { status: response.status, contentType: contentTypeOf(response) };
    return new RemoteError('bad-response', `${describeAnswer(this.endpoint, response)}, ${why}`, details);
  }

  async readText(response: Response, signal: AbortSignal): Promise<string> {
    let whole = '';
    let bytes = 0;
    for await (const text of this.#pieces(response, signal)) {
      bytes += Buffer.byteLength(text);
      if (bytes > ANSWER_BYTES) throw tooLarge(response);
      whole += text;
    }
    return whole;
  }

  async readEvents(response: Response, signal: AbortSignal, { onEvent, onRetry }: ParserCallbacks): Promise<void> {
    let isTooLarge = false;
    const onError: ParserCallbacks['onError'] = ({ type }) => {
      isTooLarge ||= type === 'max-buffer-size-exceeded';
    };
    const parser = createParser({ onEvent, onRetry, onError, maxBufferSize: ANSWER_BYTES });
    for await (const text of this.#pieces(response, signal)) {
      parser.feed(text);
      if (isTooLarge) throw tooLarge(response);
    }
  }

  async *#pieces(response: Response, signal: AbortSignal): AsyncGenerator<string> {
    const reader = response.body?.getReader();
    if (!reader) return;
    const decoder = new TextDecoder();
    const cancel = (): void => void reader.cancel().catch(() => {});
    // Some versions of `fetch` stop heeding the signal once their own request object has been collected.
    signal.addEventListener('abort', cancel);
    try {
      for (;;) {
        await this.#room?.();
        const chunk = await reader.read().catch(() => undefined);
        signal.throwIfAborted();
        if (!chunk) throw cutOff();
        if (chunk.done) return;
        yield decoder.decode(chunk.value, { stream: true });
      }
    } finally {
      signal.removeEventListener('abort', cancel);
      cancel();
    }
  }

  /** A sign-in serves every request that waits for it, so cancelling one of them does not end it. */
  #askingThrough(show: SignInHook): AskUser {
    return async (begin) => {
      this.#isSigningIn = true;
      try {
        await this.run((signal) => signIn(begin, show, signal));
      } finally {
        this.#isSigningIn = false;
        for (const timer of this.#deadlines) timer.refresh();
      }
    };
  }
}

function tooLarge(response: Response): RemoteError {
  const details = { status: response.status, contentType: contentTypeOf(response) };
  return new RemoteError(
    'bad-response',
    `the server sent a message of more than ${formatBytes(ANSWER_BYTES)}`,
    details,
  );
}
