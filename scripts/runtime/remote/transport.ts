import { setTimeout as sleep } from 'node:timers/promises';
import type {
  JSONRPCMessage,
  JSONRPCNotification,
  JSONRPCRequest,
  JSONRPCResponse,
  RequestId,
  Transport,
  TransportSendOptions,
} from '@modelcontextprotocol/client';
import { cancelledBy, type MessageOptions } from '../messages.ts';
import { Channel, type ChannelOptions } from './channel.ts';
import type { RemoteTarget } from './endpoint.ts';
import { cutOff, RemoteError } from './errors.ts';
import { revisionOf } from './headers.ts';
import { type Session, TURN_MS } from './session.ts';
import { SessionKeeper, type Watcher } from './session-keeper.ts';

export interface RemoteOptions extends ChannelOptions, MessageOptions {
  /** Milliseconds for each step of a handshake. Without it, the first handshake is the caller's to time. */
  startupMs?: number;
  watcher?: Watcher;
}

/** A request that its sender still waits for. */
interface Pending {
  request: JSONRPCRequest;
  stop: AbortController;
  /** Where it was sent, once it was. */
  session?: Session;
  isCancelled?: boolean;
}

/**
 * A transport to a server over HTTP, which sends each request once. `send` settles when the request is over: with an
 * answer to `onmessage`, by being cancelled, or with a `RemoteError`. `onerror` hears of any other message that is lost.
 *
 * The SDK's own transports round large numbers, read without regard for the receiver, and leave a request waiting when
 * its response does not hold its answer.
 */
export function remoteTransport(target: RemoteTarget, options: RemoteOptions = {}): Transport {
  return new RemoteTransport(target, options);
}

class RemoteTransport implements Transport {
  onmessage: Transport['onmessage'];
  onerror: Transport['onerror'];
  onclose: Transport['onclose'];
  readonly hasPerRequestStream: boolean;
  readonly #channel: Channel;
  readonly #sessions: SessionKeeper;
  readonly #pending = new Map<RequestId, Pending>();
  /** The notifications that later messages should not overtake. */
  #turn: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  constructor(target: RemoteTarget, options: RemoteOptions) {
    this.#channel = new Channel(target, options);
    this.hasPerRequestStream = this.#channel.endpoint.isStreamable;
    this.#sessions = new SessionKeeper(this.#channel, {
      ...options,
      receive: (message) => this.onmessage?.(message),
      warn: (error) => {
        if (!this.#isClosed) this.onerror?.(error);
      },
      // The requests that waited for the new session are told why first.
      refused: () => setImmediate(() => this.close()),
    });
  }

  get sessionId(): string | undefined {
    return this.#sessions.id;
  }

  setProtocolVersion(version: string): void {
    this.#sessions.current.revision = version;
  }

  start(): Promise<void> {
    return this.#sessions.start();
  }

  async send(message: JSONRPCMessage, options: TransportSendOptions = {}): Promise<void> {
    // An answer waits for nothing: the server may need it to finish the handshake.
    if (!('method' in message)) return this.#sessions.current.tell(message);
    if ('id' in message) return this.#request(message, options);
    const cancelled = cancelledBy(message);
    return cancelled === undefined ? this.#notify(message) : this.#cancel(cancelled, message);
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    await this.#sessions.close();
    this.#channel.close();
    this.onclose?.();
  }

  async #request(request: JSONRPCRequest, { requestSignal, headers }: TransportSendOptions): Promise<void> {
    if (requestSignal?.aborted) return;
    const pending: Pending = { request, stop: new AbortController() };
    const cancel = (): void => {
      pending.isCancelled = true;
      pending.stop.abort();
    };
    const onAnswer = (answer: JSONRPCResponse): void => {
      if (!pending.isCancelled) this.onmessage?.(answer);
    };
    const options = { signal: pending.stop.signal, headers, onAnswer };
    const ask = async (): Promise<void> => {
      const session = await this.#sessions.usable();
      await this.#turn;
      if (pending.isCancelled) return;
      pending.session = session;
      await session.ask(request, options);
    };
    this.#pending.set(request.id, pending);
    requestSignal?.addEventListener('abort', cancel);
    try {
      if (request.method === 'initialize') await this.#sessions.greet(request, onAnswer);
      else if (request.method === 'server/discover') await this.#sessions.inTime(ask, pending.stop);
      else await againIfExpired(ask);
    } catch (error) {
      if (!pending.isCancelled) throw error;
    } finally {
      requestSignal?.removeEventListener('abort', cancel);
      if (this.#pending.get(request.id) === pending) this.#pending.delete(request.id);
    }
  }

  async #notify(notification: JSONRPCNotification): Promise<void> {
    await this.#sessions.usable();
    const tell = async (): Promise<void> => (await this.#sessions.usable()).tell(notification);
    const told = this.#turn.then(() => againIfExpired(tell));
    // From now, so that many which the server ignores do not add up.
    this.#turn = Promise.race([told.catch(() => {}), sleep(TURN_MS, undefined, { ref: false })]);
    try {
      await told;
    } finally {
      if (notification.method === 'notifications/initialized') this.#sessions.current.listen();
    }
  }

  /** Tells the server, and then ends the request's connection, which a server leaves open as it sends no answer. */
  async #cancel(id: RequestId, notification: JSONRPCMessage): Promise<void> {
    const pending = this.#pending.get(id);
    if (!pending) return;
    pending.isCancelled = true;
    const { request, session, stop } = pending;
    // From 2026-07-28 on, the end of the connection is the only notice.
    const isToldByClosing = this.hasPerRequestStream && revisionOf(request) !== undefined;
    try {
      if (session && !session.isLost && !isToldByClosing) await session.tell(notification);
    } finally {
      stop.abort(cutOff());
    }
  }
}

/** The one case in which a message is sent twice: the server turned it away with its session, and so did not act on it. */
async function againIfExpired(send: () => Promise<void>): Promise<void> {
  try {
    await send();
  } catch (error) {
    if (!(error instanceof RemoteError && error.kind === 'expired')) throw error;
    await send();
  }
}
