import type { Client, McpSubscription, Transport } from '@modelcontextprotocol/client';
import { connectClient } from '../../scripts/runtime/connect.ts';
import { Backoff } from '../../scripts/runtime/remote/backoff.ts';
import { isConnectionLost } from '../../scripts/runtime/remote/errors.ts';
import type { Watcher } from '../../scripts/runtime/remote/session-keeper.ts';
import { remoteTransport } from '../../scripts/runtime/remote/transport.ts';
import type { Access } from './access.ts';

export type ListKind = 'tools' | 'prompts';

interface LinkOptions {
  startupMs: number;
  room?(): Promise<void>;
  onListChanged(kind: ListKind): void;
}

/** The connection to one server: opened on first use, and again after it is lost. */
export class Link {
  /** Why the server's notices do not arrive, while they do not. */
  outage: unknown;
  readonly #access: Access;
  readonly #options: LinkOptions;
  readonly #closed = new AbortController();
  /** How many requests each client has under way. One that was replaced stays open until they end. */
  readonly #busy = new Map<Client, number>();
  #current: Client | undefined;
  #opening: Promise<Client> | undefined;

  constructor(access: Access, options: LinkOptions) {
    this.#access = access;
    this.#options = options;
  }

  get isOpen(): boolean {
    return this.#current !== undefined;
  }

  async close(): Promise<void> {
    this.#closed.abort();
    await Promise.allSettled([...this.#busy.keys()].map((client) => client.close()));
  }

  async request<T>(send: (client: Client) => Promise<T>): Promise<T> {
    const client = this.#current ?? (await this.#open());
    this.#count(client, 1);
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
    const { startupMs, room, onListChanged } = this.#options;
    this.#access.check();
    const { plan, options } = this.#access.route();
    // On 2026-07-28 this option is what subscribes. The handlers below also hear a server that did not promise notices.
    const subscribe = { autoRefresh: false, onChanged: () => {} };
    const open = (): Transport => remoteTransport(plan, { ...options, startupMs, room, watcher: this.#watcher });
    const client = await connectClient(open, {
      timeout: startupMs,
      signal: this.#closed.signal,
      listChanged: { tools: subscribe, prompts: subscribe },
    });
    client.setNotificationHandler('notifications/tools/list_changed', () => onListChanged('tools'));
    client.setNotificationHandler('notifications/prompts/list_changed', () => onListChanged('prompts'));
    client.onclose = () => this.#retire(client);
    this.#current = client;
    this.outage = undefined;
    // It rejects when the link closes.
    if (client.autoOpenedSubscription) this.#keepSubscribed(client, client.autoOpenedSubscription).catch(() => {});
    return client;
  }

  readonly #watcher: Watcher = {
    interrupted: (error) => {
      this.outage = error;
    },
    restored: () => {
      this.outage = undefined;
      this.#options.onListChanged('tools');
      this.#options.onListChanged('prompts');
    },
  };

  /** On 2026-07-28 notices come in answer to a request, so the transport cannot open their stream again by itself. */
  async #keepSubscribed(client: Client, first: McpSubscription): Promise<void> {
    const backoff = new Backoff();
    await first.closed;
    while (client === this.#current) {
      await backoff.wait(this.#closed.signal);
      if (client !== this.#current) return;
      const renewed = await client.listen(first.honoredFilter).catch(this.#watcher.interrupted);
      if (!renewed) continue;
      if (this.outage) this.#watcher.restored();
      await renewed.closed;
    }
  }
}
