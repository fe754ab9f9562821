import { type Client, type Prompt, ProtocolError, type RequestOptions, type Tool } from '@modelcontextprotocol/client';
import { messageOf, RosterError } from '../../scripts/core/errors.ts';
import { listPrompts, listTools } from '../../scripts/runtime/list-tools.ts';
import { isConnectionLost, RemoteError } from '../../scripts/runtime/remote/errors.ts';
import type { Access } from './access.ts';
import { admitted } from './admitted.ts';
import type { Offered } from './directory.ts';
import { explain } from './explain.ts';
import { Link, type ListKind } from './link.ts';
import { MergedList, PATIENCE_MS } from './merged-list.ts';
import { portableTools } from './portable-tools.ts';
import { type Elicit, SignIn } from './sign-in.ts';

/** What an enabled server needs from the gateway. */
export interface Host {
  access: Access;
  rename(name: string): string;
  announce(kind: ListKind): void;
  elicit: Elicit;
  /** Takes a line for the user. */
  tell(line: string): void;
  room?(): Promise<void>;
}

/** An enabled server. Creating one connects to nothing. */
export class Upstream {
  readonly server: Offered;
  readonly access: Access;
  readonly tools: MergedList<Tool>;
  readonly prompts: MergedList<Prompt>;
  readonly signIn: SignIn;
  readonly #link: Link;
  #closed = false;

  constructor(server: Offered, { access, rename: merge, announce, elicit, room, tell }: Host) {
    // A server may build a tool's name from the key that it was given.
    const rename = (name: string): string => merge(access.redact(name));
    const changed = (kind: ListKind): void => {
      if (!this.#closed) announce(kind);
    };
    this.server = server;
    this.access = access;
    this.#link = new Link(access, {
      startupMs: server.startup_timeout * 1000,
      room,
      onListChanged: (kind) => {
        this[kind].invalidate();
        changed(kind);
      },
    });
    this.tools = new MergedList({
      noun: 'tool',
      fetch: async () => portableTools(admitted(await this.#list(listTools), server.gate, tell)),
      rename,
      onChange: () => {
        changed('tools');
        // A server that came back, or let the user in, has its prompts again too.
        if (this.prompts.failure && !this.tools.failure) changed('prompts');
      },
    });
    this.prompts = new MergedList({
      noun: 'prompt',
      fetch: () => this.#list(listPrompts),
      rename,
      onChange: () => changed('prompts'),
    });
    this.signIn = new SignIn(elicit, () => {
      this.tools.invalidate();
      this.tools.refresh();
    });
  }

  get started(): boolean {
    return this.#link.isOpen && this.problem === undefined;
  }

  /** Why it has no tools, and what to do. */
  get problem(): string | undefined {
    if (this.tools.failure) return this.#explain(this.tools.failure);
    return this.tools.isLate
      ? `No answer after ${PATIENCE_MS / 1000} seconds. The gateway is still waiting.`
      : undefined;
  }

  get warnings(): string[] {
    const { tools, prompts } = this;
    const noPrompts = prompts.failure && !tools.failure ? [`no prompts: ${this.#explain(prompts.failure)}`] : [];
    const { outage } = this.#link;
    const noNotices = outage && !tools.failure ? [`its notices of changes do not arrive: ${messageOf(outage)}`] : [];
    return this.access.redact([...tools.warnings, ...prompts.warnings, ...noPrompts, ...noNotices]);
  }

  /** Passes a request on. The server's own errors come back as they are, and any other as a `RosterError`. */
  async forward<T>(send: (client: Client) => Promise<T>): Promise<T> {
    try {
      return this.access.redact(await this.#request(send));
    } catch (error) {
      const { id } = this.server;
      if (this.#closed)
        throw new RosterError(`${id} was disabled before it answered, so the request may or may not have run`);
      if (isConnectionLost(error)) this.tools.fail(error);
      else if (error instanceof ProtocolError) {
        throw new ProtocolError(error.code, this.access.redact(error.message), this.access.redact(error.data));
      }
      const caution = isConnectionLost(error)
        ? ' The request was not sent again: check whether it ran before you repeat it.'
        : '';
      throw new RosterError(`The request to ${id} failed. ${this.#explain(error)}${caution}`);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.signIn.cancel();
    await this.#link.close();
  }

  /** Connecting and all the pages share the entry's `startup_timeout`. */
  async #list<T>(list: (client: Client, options: RequestOptions) => Promise<T>): Promise<T> {
    const timeout = this.server.startup_timeout * 1000;
    const signal = AbortSignal.timeout(timeout);
    const ask = (): Promise<T> => this.#request((client) => list(client, { signal, timeout }));
    const wasOpen = this.#link.isOpen;
    // Unlike a call, a listing is safe to repeat when an idle connection turns out to be dead.
    const listing = await ask().catch((error) => (wasOpen && isConnectionLost(error) ? ask() : Promise.reject(error)));
    this.signIn.confirm();
    return listing;
  }

  async #request<T>(send: (client: Client) => Promise<T>): Promise<T> {
    try {
      return await this.#link.request(send);
    } catch (error) {
      if (error instanceof RemoteError && error.beginSignIn) await this.signIn.offer(error.beginSignIn);
      throw error;
    }
  }

  #explain(error: unknown): string {
    return explain(error, this);
  }
}
