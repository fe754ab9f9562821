import type {
  JSONRPCMessage,
  JSONRPCRequest,
  JSONRPCResponse,
  RequestId,
  Transport,
} from '@modelcontextprotocol/client';
import { RosterError } from '../../core/errors.ts';
import { RemoteError } from '../../runtime/remote/errors.ts';

export interface UpstreamEvents {
  message(message: JSONRPCMessage): void;
  /** The connection is over, and no new one can be made behind the client's back. */
  closed(): void;
}

/** The HTTP side of the bridge: it keeps the handshake in order, and repeats it when the server forgets the session. */
export class BridgeUpstream {
  readonly #open: () => Transport;
  readonly #events: UpstreamEvents;
  readonly #opened: Transport[] = [];
  #transport: Transport;
  /** Requests wait here: they need the session that the handshake brings, and must not overtake a notification. */
  #turn: Promise<unknown>;
  #initialize: JSONRPCRequest | undefined;
  #awaited: { id: RequestId; answer(response: JSONRPCResponse): void } | undefined;
  readonly started: Promise<void>;

  constructor(open: () => Transport, events: UpstreamEvents) {
    this.#open = open;
    this.#events = events;
    this.#transport = this.#connect();
    this.started = this.#transport.start();
    this.#turn = this.started;
  }

  async send(message: JSONRPCMessage, requestSignal?: AbortSignal): Promise<void> {
    if (!('method' in message)) return this.#transport.send(message);
    if (!('id' in message)) return this.#inTurn(() => this.#transport.send(message));
    if (message.method === 'initialize') {
      this.#initialize = message;
      return this.#inTurn(async () => this.#events.message(await this.#greet(message)));
    }
    await this.#turn;
    const used = this.#transport;
    try {
      await used.send(message, { requestSignal });
    } catch (error) {
      // The server did not run a request whose session it does not know, so sending it again is safe.
      if (!(error instanceof RemoteError && error.kind === 'expired')) throw error;
      await this.#inTurn(async () => (this.#transport === used ? this.#renew() : undefined));
      await this.#transport.send(message, { requestSignal });
    }
  }

  async close(): Promise<void> {
    this.#transport.onclose = undefined;
    await Promise.all(this.#opened.map((transport) => transport.close()));
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  #connect(): Transport {
    const transport = this.#open();
    this.#opened.push(transport);
    transport.onclose = this.#events.closed;
    transport.onmessage = (message) => {
      if (!('method' in message) && this.#awaited && message.id === this.#awaited.id) this.#awaited.answer(message);
      else this.#events.message(message);
    };
    return transport;
  }

  async #greet(request: JSONRPCRequest): Promise<JSONRPCResponse> {
    const answered = new Promise<JSONRPCResponse>((answer) => {
      this.#awaited = { id: request.id, answer };
    });
    try {
      await this.#transport.send(request);
      const response = await answered;
      const version = 'result' in response ? response.result.protocolVersion : undefined;
      if (typeof version === 'string') this.#transport.setProtocolVersion?.(version);
      return response;
    } finally {
      this.#awaited = undefined;
    }
  }

  async #renew(): Promise<void> {
    // The old one stays open, so that requests still on their way there learn that they must be sent again.
    this.#transport.onclose = undefined;
    this.#transport = this.#connect();
    try {
      await this.#transport.start();
      const response = this.#initialize && (await this.#greet(this.#initialize));
      if (!response || 'error' in response) throw new RosterError('the server ended the session and refuses a new one');
      await this.#transport.send({ jsonrpc: '2.0', method: 'notifications/initialized' });
    } catch (error) {
      this.#events.closed();
      throw error;
    }
  }
}
