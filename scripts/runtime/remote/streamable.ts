import { randomUUID } from 'node:crypto';
import {
  type JSONRPCErrorResponse,
  type JSONRPCMessage,
  type JSONRPCRequest,
  ProtocolErrorCode,
} from '@modelcontextprotocol/client';
import { shared } from '../../core/shared.ts';
import { Backoff } from './backoff.ts';
import type { Call } from './call.ts';
import { EVENT_STREAM } from './channel.ts';
import { cutOff, RemoteError } from './errors.ts';
import { headersOf } from './headers.ts';
import { contentTypeOf } from './http.ts';
import { Session } from './session.ts';

const GOODBYE_MS = 1000;
const CHECK_MS = 2000;
/** With the pauses between them, these span about three seconds. */
const RESUME_TRIES = 5;

/** How far a stream was read, for taking it up again. */
interface Position {
  lastEventId?: string;
  retryMs?: number;
}

/** The statuses with which servers refuse a session: the protocol's 404, and the 400 of the SDK's examples. */
function mayRefuseSession(error: unknown): error is RemoteError {
  return error instanceof RemoteError && (error.status === 404 || error.status === 400);
}

/** Streamable HTTP: each request has a response of its own, and the server may offer one stream for the rest. */
export class StreamableSession extends Session {
  id: string | undefined;
  #listening: AbortController | undefined;
  /** Something happened that a restart of the server would explain. */
  #isInDoubt = false;
  /** The server has answered a request on its own stream, against the protocol. */
  #answersOnStream = false;

  async open(): Promise<void> {}

  protected async deliver(message: JSONRPCMessage, signal: AbortSignal): Promise<void> {
    try {
      const response = await this.#post(message, signal);
      await response.body?.cancel();
    } catch (error) {
      if (this.id === undefined || !mayRefuseSession(error)) throw error;
      this.#isInDoubt = true;
      // Some servers refuse a notification that they do not know with 404, too.
      await this.check();
      if (!this.isLost || error.status !== 404) throw error;
      throw new RemoteError('expired', error.message, error);
    }
  }

  listen(): void {
    if (this.#listening || this.isLost) return;
    this.#listening = new AbortController();
    this.channel.run((signal) => this.#keepListening(signal), this.#listening).catch(() => {});
  }

  /** Asks with a ping, which does no harm wherever it lands. */
  readonly check = shared(async (): Promise<void> => {
    if (!this.#isInDoubt || this.id === undefined || this.isLost) return;
    this.#isInDoubt = false;
    const ping = { jsonrpc: '2.0', id: `mcp-roster-${randomUUID()}`, method: 'ping' } as const;
    this.remember(ping.id);
    try {
      await this.channel.within(CHECK_MS, (signal) => this.#post(ping, signal));
    } catch (error) {
      if (!mayRefuseSession(error)) return;
      if (this.#errorIn(error)?.error.code !== ProtocolErrorCode.MethodNotFound) this.#lose();
    }
  });

  async end(): Promise<void> {
    this.#listening?.abort();
    if (this.id === undefined || this.isLost) return;
    const { url } = this.channel.endpoint;
    // Ending the session is a courtesy: the server drops it sooner or later anyway.
    await this.channel
      .within(GOODBYE_MS, (signal) => this.channel.fetch(url, { method: 'DELETE', headers: this.#headers, signal }))
      .catch(() => {});
  }

  protected async carry(call: Call, signal: AbortSignal): Promise<void> {
    const { request } = call;
    let response: Response;
    try {
      response = await this.#post(request, signal, { ...call.headers, ...headersOf(request) });
    } catch (error) {
      if (!mayRefuseSession(error)) throw error;
      return this.#refused(call, error);
    }
    if (request.method === 'initialize') this.id = response.headers.get('mcp-session-id') || undefined;

    const contentType = contentTypeOf(response);
    if (response.status === 202) return this.#accepted(call, response);
    if (contentType === EVENT_STREAM) return this.#follow(call, response, signal);
    const text = contentType === 'application/json' ? await this.channel.readText(response, signal) : '';
    if (!this.take(text, call)) throw this.channel.fault(response, 'which is not MCP');
    if (!call.isOver) throw this.channel.fault(response, 'with no answer to the request');
  }

  get #headers(): Record<string, string> {
    return { ...this.versionHeader, ...(this.id !== undefined && { 'mcp-session-id': this.id }) };
  }

  #post(message: JSONRPCMessage, signal: AbortSignal, headers: Record<string, string> = {}): Promise<Response> {
    return this.channel.post(this.channel.endpoint.url, message, { ...this.#headers, ...headers }, signal);
  }

  /** Only a 404 for a session says that the request was not carried out. What an error's text says proves nothing. */
  async #refused(call: Call, error: RemoteError): Promise<void> {
    const answer = this.#errorIn(error);
    const isOwnAnswer = answer?.id !== undefined && call.isAnsweredBy(answer);
    if (this.id !== undefined) {
      this.#isInDoubt = true;
      // A 404 that names the request may be about what the request asked for.
      if (error.status === 404 && !isOwnAnswer) this.#lose();
      else await this.check();
    }
    if (this.isLost && (error.status === 404 || onlyReads(call.request))) {
      throw new RemoteError('expired', error.message, error);
    }
    if (this.isLost) {
      const message = `${error.message}; the session has ended, and the request may or may not have run`;
      throw new RemoteError('bad-response', message, error);
    }
    // From 2026-07-28 on, some JSON-RPC errors come with these statuses.
    if (!isOwnAnswer) throw error;
    call.answer(answer);
  }

  #errorIn({ body = '' }: RemoteError): JSONRPCErrorResponse | undefined {
    const [message] = this.parse(body) ?? [];
    return message && 'error' in message ? message : undefined;
  }

  /** 202 is no answer to a request, but a few servers follow it with one on their own stream. */
  #accepted(call: Call, response: Response): void {
    const error = this.channel.fault(response, 'with no answer to the request');
    if (!this.#listening || this.#listening.signal.aborted) throw error;
    call.awaitsSharedStream = true;
    if (!this.#answersOnStream) call.doubt(error);
    call.ended.then(
      () => {
        this.#answersOnStream = true;
      },
      () => {},
    );
  }

  /** Reads a request's stream. If its events have ids, it can be taken up again without sending the request again. */
  async #follow(call: Call, first: Response, signal: AbortSignal): Promise<void> {
    const position: Position = {};
    const backoff = new Backoff();
    await this.#read(first, position, signal, call);
    for (let failures = 0; !call.isOver; ) {
      if (position.lastEventId === undefined || failures === RESUME_TRIES) throw cutOff();
      await backoff.wait(signal, position.retryMs);
      const response = await this.#openAt(position, signal).catch((error) => {
        if (!isPassing(error)) throw cutOff();
      });
      failures = response ? 0 : failures + 1;
      // A server may replay other streams' answers here too.
      if (response) await this.#read(response, position, signal);
    }
  }

  async #keepListening(signal: AbortSignal): Promise<void> {
    const position: Position = {};
    const backoff = new Backoff();
    let hasOpened = false;
    for (;;) {
      try {
        const response = await this.#openAt(position, signal);
        hasOpened = true;
        this.#isInDoubt = false;
        this.host.resumed();
        await this.#read(response, position, signal);
        this.#isInDoubt = true;
      } catch (error) {
        signal.throwIfAborted();
        // A server need not offer this stream, and says so with all kinds of status.
        if (!hasOpened && !isPassing(error)) return;
        this.#isInDoubt = true;
        position.retryMs = undefined;
        if (!isPassing(error)) position.lastEventId = undefined;
        if (mayRefuseSession(error)) await this.check();
        signal.throwIfAborted();
        this.host.interrupted(error);
      } finally {
        for (const call of this.calls) if (call.awaitsSharedStream) call.doubt(cutOff());
      }
      await backoff.wait(signal, position.retryMs);
    }
  }

  #openAt({ lastEventId }: Position, signal: AbortSignal): Promise<Response> {
    return this.channel.openStream({ ...this.#headers, ...(lastEventId && { 'last-event-id': lastEventId }) }, signal);
  }

  /** Resolves when the stream ends or breaks. */
  async #read(response: Response, position: Position, signal: AbortSignal, owner?: Call): Promise<void> {
    try {
      await this.channel.readEvents(response, signal, {
        onEvent: (event) => {
          if (event.id) position.lastEventId = event.id;
          this.takeEvent(event, owner);
        },
        onRetry: (ms) => {
          position.retryMs = ms;
        },
      });
    } catch (error) {
      if (signal.aborted || !(error instanceof RemoteError && error.kind === 'unreachable')) throw error;
    }
  }

  #lose(): void {
    if (this.isLost) return;
    this.isLost = true;
    this.#listening?.abort();
    this.host.lost();
  }
}

/** Whether trying again later may help. 409 is a server that still takes the last stream for open. */
function isPassing(error: unknown): boolean {
  if (!(error instanceof RemoteError)) return false;
  const { kind, status = 0 } = error;
  return kind === 'unreachable' || (status >= 500 && status !== 501) || [408, 409, 429].includes(status);
}

function onlyReads({ method }: JSONRPCRequest): boolean {
  return method === 'ping' || method.endsWith('/list');
}
