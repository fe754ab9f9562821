import type { Client, McpSubscription } from '@modelcontextprotocol/client';
import { connectClient } from '../../scripts/runtime/connect.ts';
import { isConnectionLost, RemoteError } from '../../scripts/runtime/remote/errors.ts';
import { remoteTransport } from '../../scripts/runtime/remote/transport.ts';
import type { Access } from './access.ts';

export type ListKind = 'tools' | 'prompts';

/** The connection to one server: opened on first use, and again after it is lost. */
export class Link {
  readonly #access: Access;
  readonly #timeout: number;
  readonly #onListChanged: (kind: ListKind) => void;
  readonly #closed = new AbortController();
  /** How many requests each client has under way. One that was replaced stays open until they end. */
  readonly #busy = new Map<Client, number>();
  #current: Client | undefined;
  #opening: Promise<Client> | undefined;
  #resubscribe: (() => void) | undefined;

  constructor(access: Access, timeout: number, onListChanged: (kind: ListKind) => void) {
    this.#access = access;
    this.#timeout = timeout;
    this.#onListChanged = onListChanged;
  }

  get isOpen(): boolean {
    return this.#current !== undefined;
  }

  /** Sends a request again only when the server refused its session, which is the one failure that proves it did not run. */
  async request<T>(send: (client: Client) => Promise<T>): Promise<T> {
    try {
      return await this.#attempt(send);
    } catch (error) {
      if (!(error instanceof RemoteError && error.kind === 'expired')) throw error;
      return this.#attempt(send);
    }
  }

  async close(): Promise<void> {
    this.#closed.abort();
    await Promise.allSettled([...this.#busy.keys()].map((client) => client.close()));
  }

  async #attempt<T>(send: (client: Client) => Promise<T>): Promise<T> {
    const client = this.#current ?? (await this.#open());
    this.#count(client, 1);
    this.#resubscribe?.();
    this.#resubscribe = undefined;
    try {
      return await send(client);
    } catch (error) {
      if (isConnectionLost(error)) this.#retire(client);
      throw error;
    } finally {
      this.#count(client, -1);
    }
  }

  #count(client: Client, change: number): void {
    const requests = (this.#busy.get(client) ?? 0) + change;
    this.#busy.set(client, requests);
    if (requests > 0 || client === this.#current) return;
    this.#busy.delete(client);
    void client.close();
  }

  #retire(client: Client): void {
    if (client !== this.#current) return;
    this.#current = undefined;
    this.#count(client, 0);
  }

  #open(): Promise<Client> {
    this.#opening ??= this.#connect().finally(() => {
      this.#opening = undefined;
    });
    return this.#opening;
  }

  async #connect(): Promise<Client> {
    this.#access.check();
    const { plan, options } = this.#access.route();
    // On 2026-07-28 this option is what subscribes. The handlers below also hear a server that did not promise notices.
    const subscribe = { autoRefresh: false, onChanged: () => {} };
    const client = await connectClient(() => remoteTransport(plan, options), {
      timeout: this.#timeout,
      signal: this.#closed.signal,
      listChanged: { tools: subscribe, prompts: subscribe },
    });
    client.setNotificationHandler('notifications/tools/list_changed', () => this.#onListChanged('tools'));
    client.setNotificationHandler('notifications/prompts/list_changed', () => this.#onListChanged('prompts'));
    client.onclose = () => this.#retire(client);
    this.#resubscribe = undefined;
    this.#watch(client, client.autoOpenedSubscription);
    this.#current = client;
    return client;
  }

  /** A subscription that ended is renewed with the next request, so a server that keeps ending it causes no loop. */
  #watch(client: Client, subscription: McpSubscription | undefined): void {
    void subscription?.closed.then(() => {
      if (client !== this.#current) return;
      this.#resubscribe = () =>
        client.listen(subscription.honoredFilter).then(
          (renewed) => this.#watch(client, renewed),
          () => this.#watch(client, subscription),
        );
    });
  }
}
