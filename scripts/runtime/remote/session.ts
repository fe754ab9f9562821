import { setTimeout as sleep } from 'node:timers/promises';
import type { JSONRPCMessage, JSONRPCRequest, JSONRPCResponse, RequestId } from '@modelcontextprotocol/client';
import type { EventSourceMessage } from 'eventsource-parser';
import { parseExact } from '../../core/exact-json.ts';
import { asList } from '../../core/json.ts';
import { envelopesIn } from '../envelope.ts';
import { type MessageOptions, toMessage } from '../messages.ts';
import { Call, type CallOptions } from './call.ts';
import type { Channel } from './channel.ts';
import { RemoteError } from './errors.ts';

/** How long a notification may hold up the messages after it. */
export const TURN_MS = 1000;
/** How long the server has to take a message that needs no answer. */
const DELIVERY_MS = 30_000;
const REMEMBERED_IDS = 1000;

/** What a session tells its transport. */
export interface SessionHost extends MessageOptions {
  channel: Channel;
  /** A request or a notification from the server. */
  receive(message: JSONRPCMessage): void;
  /** Something was dropped that no request waits for. */
  warn(error: Error): void;
  /** The stream of notifications is closed, and could not be opened again. */
  interrupted(error: unknown): void;
  resumed(): void;
  /** Nothing more can be sent in this session. */
  lost(): void;
}

/** One session with a server: it gives each answer to the request that it belongs to, and to no other. */
export abstract class Session {
  /** The revision that the handshake agreed on. */
  revision: string | undefined;
  isLost = false;
  protected readonly host: SessionHost;
  protected readonly channel: Channel;
  protected readonly calls = new Set<Call>();
  /** A late or second answer to one of these is no sign of a fault. */
  readonly #pastIds = new Set<string>();

  constructor(host: SessionHost) {
    this.host = host;
    this.channel = host.channel;
  }

  /** Does what has to come before the first message. The signal is for that alone. */
  abstract open(signal: AbortSignal): Promise<void>;
  /** Starts to hear the server's own messages, once the handshake is over. */
  abstract listen(): void;
  /** Finds out whether it is lost, if there is reason to think so. */
  abstract check(): Promise<void>;
  /** Closes its own stream, and tells the server where there is a way to. */
  abstract end(): Promise<void>;
  /** Posts a message whose response matters only for its status. */
  protected abstract deliver(message: JSONRPCMessage, signal: AbortSignal): Promise<void>;
  protected abstract carry(call: Call, signal: AbortSignal): Promise<void>;

  /** Resolves once the answer has come. Only an error of the kind `expired` allows the request to be sent again. */
  async ask(request: JSONRPCRequest, options: CallOptions): Promise<void> {
    options.signal.throwIfAborted();
    const call = new Call(request, options);
    this.calls.add(call);
    this.channel.run((signal) => this.carry(call, signal), call.stop).catch((error) => call.fail(error));
    try {
      await call.ended;
    } finally {
      this.calls.delete(call);
      this.remember(request.id);
    }
  }

  /** Sends a notification or an answer, and waits only a moment for the server to take it. A later failure is a warning. */
  async tell(message: JSONRPCMessage): Promise<void> {
    const delivery = this.channel.within(DELIVERY_MS, (signal) => this.deliver(message, signal));
    const isLate = await Promise.race([delivery, sleep(TURN_MS, true, { ref: false })]);
    if (isLate) delivery.catch(this.host.warn);
  }

  protected get versionHeader(): Record<string, string> {
    return this.revision === undefined ? {} : { 'mcp-protocol-version': this.revision };
  }

  protected takeEvent({ event = 'message', data }: EventSourceMessage, owner?: Call): void {
    if (event !== 'message' || data === '' || this.take(data, owner)) return;
    const error = new RemoteError('bad-response', 'the server sent a message that is not well-formed JSON-RPC');
    const answer = envelopesIn(data).find(({ isRequest }) => !isRequest);
    const call = answer && (owner ?? this.#callWith(answer.id));
    if (call) call.fail(error);
    else this.host.warn(error);
  }

  /** Whether the text was readable. It came on the stream of `owner`, or else on one that all requests share. */
  protected take(text: string, owner?: Call): boolean {
    const messages = this.parse(text);
    for (const message of messages ?? []) {
      if ('method' in message) this.host.receive(message);
      else if (!owner) this.#route(message);
      else if (owner.isAnsweredBy(message)) owner.answer(message);
      else owner.fail(wrongId());
    }
    return messages !== undefined;
  }

  protected parse(text: string): JSONRPCMessage[] | undefined {
    try {
      return asList(parseExact(text)).map((value) => toMessage(value, this.host));
    } catch {
      return undefined;
    }
  }

  #route(answer: JSONRPCResponse): void {
    const call = this.#callWith(answer.id);
    if (call) call.answer(answer);
    else if (!this.#pastIds.has(String(answer.id))) this.#blame(wrongId());
  }

  /** An answer on the shared stream belongs to nobody. It was meant for one of those who wait there. */
  #blame(error: RemoteError): void {
    const suspects = [...this.calls].filter((call) => call.awaitsSharedStream);
    if (suspects.length === 0) this.host.warn(error);
    for (const call of suspects) call.doubt(error);
  }

  #callWith(id: RequestId | undefined): Call | undefined {
    const waiting = [...this.calls].filter((call) => !call.isOver && String(call.request.id) === String(id));
    return waiting.find((call) => call.request.id === id) ?? waiting[0];
  }

  protected remember(id: RequestId): void {
    this.#pastIds.add(String(id));
    const [oldest = ''] = this.#pastIds;
    if (this.#pastIds.size > REMEMBERED_IDS) this.#pastIds.delete(oldest);
  }
}

function wrongId(): RemoteError {
  return new RemoteError('bad-response', 'the server answered with the wrong id');
}
