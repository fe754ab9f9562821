import type { JSONRPCRequest, JSONRPCResponse } from '@modelcontextprotocol/client';
import { shared } from '../../core/shared.ts';
import { Backoff } from './backoff.ts';
import type { Channel } from './channel.ts';
import { cutOff, RemoteError } from './errors.ts';
import type { Session, SessionHost } from './session.ts';
import { SseSession } from './sse.ts';
import { StreamableSession } from './streamable.ts';

const RENEWAL_MS = 30_000;
const RAISE_IT = 'if the server is just slow, raise "startup_timeout" in its entry';

/** Hears when the server's notifications cannot reach us. */
export interface Watcher {
  /** Called once for each outage. Tries go on in the background. */
  interrupted(error: unknown): void;
  /** The outage is over, or there is a new session. Notifications may have been missed. */
  restored(): void;
}

interface KeeperOptions extends Pick<SessionHost, 'receive' | 'warn' | 'verbatim'> {
  startupMs?: number;
  watcher?: Watcher;
  /** The server will not have a new session on the terms that the client knows. */
  refused(): void;
}

/** Keeps a session open: when the server ends one, it repeats the client's handshake behind the client's back. */
export class SessionKeeper {
  current: Session;
  readonly #channel: Channel;
  readonly #options: KeeperOptions;
  readonly #closed = new AbortController();
  readonly #backoff = new Backoff();
  /** The start or the handshake under way, which other messages wait for. */
  #opening: Promise<unknown> = Promise.resolve();
  /** The client's `initialize`, once the server has accepted it. */
  #greeting: JSONRPCRequest | undefined;
  #isInterrupted = false;

  constructor(channel: Channel, options: KeeperOptions) {
    this.#channel = channel;
    this.#options = options;
    this.current = this.#newSession();
  }

  get id(): string | undefined {
    return this.current instanceof StreamableSession ? this.current.id : undefined;
  }

  start(): Promise<void> {
    return this.#first(this.inTime((signal) => this.current.open(signal)));
  }

  /** Sends the client's own `initialize`. */
  greet(request: JSONRPCRequest, onAnswer: (answer: JSONRPCResponse) => void): Promise<void> {
    const greet = async (): Promise<void> => {
      // A client that greets again gets a session of its own, and needs no copy of its earlier one.
      if (this.current.isLost || this.id !== undefined) {
        this.#greeting = undefined;
        await this.#renew();
      }
      await this.inTime((signal) =>
        this.#shakeHands(this.current, request, signal, (answer) => {
          if ('result' in answer) this.#greeting = request;
          onAnswer(answer);
        }),
      );
    };
    return this.#first(this.#opening.then(greet));
  }

  /** The session for the next message. Callers get it in the order in which they asked. */
  async usable(): Promise<Session> {
    await this.#opening;
    await this.#repair();
    return this.current;
  }

  /** Holds a step of the handshake to its time limit, if there is one. */
  inTime(work: (signal: AbortSignal) => Promise<void>, stop = new AbortController()): Promise<void> {
    const { startupMs } = this.#options;
    const clear = startupMs === undefined ? undefined : this.#channel.deadline(startupMs, stop, RAISE_IT);
    return this.#channel.run(work, stop).finally(clear);
  }

  async close(): Promise<void> {
    this.#closed.abort(cutOff());
    if (!this.current.isLost) await this.current.end();
  }

  #first(work: Promise<void>): Promise<void> {
    this.#opening = work.catch(() => {});
    return work;
  }

  readonly #repair = shared(async (): Promise<void> => {
    this.#closed.signal.throwIfAborted();
    await this.current.check();
    if (!this.current.isLost) return;
    await this.#renew();
    this.#isInterrupted = false;
    this.#options.watcher?.restored();
  });

  async #renew(): Promise<void> {
    const session = this.#newSession();
    const greeting = this.#greeting;
    try {
      await this.#channel.within(this.#options.startupMs ?? RENEWAL_MS, async (signal) => {
        await session.open(signal);
        if (greeting) await this.#repeat(greeting, session, signal);
      });
    } catch (error) {
      void session.end();
      throw error;
    }
    void this.current.end();
    this.current = session;
    if (greeting) session.listen();
    if (session.isLost) void this.#recover();
  }

  async #repeat(greeting: JSONRPCRequest, session: Session, signal: AbortSignal): Promise<void> {
    await this.#shakeHands(session, greeting, signal, () => {});
    if (session.revision !== this.current.revision) {
      this.#closed.abort(new RemoteError('expired', 'the server ended the session, and refuses a new one like it'));
      this.#options.refused();
      throw this.#closed.signal.reason;
    }
    await session.tell({ jsonrpc: '2.0', method: 'notifications/initialized' });
  }

  #shakeHands(
    session: Session,
    request: JSONRPCRequest,
    signal: AbortSignal,
    onAnswer: (answer: JSONRPCResponse) => void,
  ): Promise<void> {
    return session.ask(request, {
      signal,
      onAnswer(answer) {
        if ('result' in answer) session.revision = String(answer.result.protocolVersion);
        onAnswer(answer);
      },
    });
  }

  /** Renews a lost session without waiting for a request, since the client may be waiting for a notification. */
  readonly #recover = shared(async (): Promise<void> => {
    const { signal } = this.#closed;
    while (this.current.isLost && this.#greeting && !signal.aborted) {
      try {
        await this.#backoff.wait(signal);
        await this.usable();
      } catch (error) {
        this.#interrupted(error);
        // A browser should not open again and again. The next request tries it.
        if (error instanceof RemoteError && error.kind === 'needs-auth') return;
      }
    }
  });

  #interrupted(error: unknown): void {
    if (this.#isInterrupted || this.#closed.signal.aborted) return;
    this.#isInterrupted = true;
    this.#options.watcher?.interrupted(error);
  }

  #newSession(): Session {
    const { receive, warn, verbatim, watcher } = this.#options;
    const Kind = this.#channel.endpoint.isStreamable ? StreamableSession : SseSession;
    return new Kind({
      channel: this.#channel,
      receive,
      warn,
      verbatim,
      interrupted: (error) => this.#interrupted(error),
      resumed: () => {
        if (this.#isInterrupted) watcher?.restored();
        this.#isInterrupted = false;
      },
      lost: () => void this.#recover(),
    });
  }
}
