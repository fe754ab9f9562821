import type { Prompt, Tool } from '@modelcontextprotocol/client';
import { RosterError } from '../../scripts/core/errors.ts';
import { sortBy } from '../../scripts/core/json.ts';
import { didYouMean } from '../../scripts/core/suggest.ts';
import type { Access } from './access.ts';
import type { Offered } from './directory.ts';
import type { ListKind } from './link.ts';
import type { MergedList } from './merged-list.ts';
import { mayBelongTo } from './names.ts';
import type { Remembered } from './remembered.ts';
import { type Host, Upstream } from './upstream.ts';

type Items = { tools: Tool; prompts: Prompt };

function listOf<Kind extends ListKind>(upstream: Upstream, kind: Kind): MergedList<Items[Kind]> {
  return upstream[kind] as MergedList<Items[Kind]>;
}

/** A server's tools or prompts as the gateway's client sees them. */
export function published<Kind extends ListKind>(upstream: Upstream, kind: Kind): Items[Kind][] {
  return [...listOf(upstream, kind).items].map(([name, item]) => ({ ...upstream.access.redact(item), name }));
}

/** The servers that are enabled now. */
export class EnabledServers {
  readonly #upstreams = new Map<string, Upstream>();
  readonly #hostFor: (server: Offered) => Host;
  readonly #remembered: Remembered | undefined;

  constructor(hostFor: (server: Offered) => Host, remembered?: Remembered) {
    this.#hostFor = hostFor;
    this.#remembered = remembered;
  }

  get all(): Upstream[] {
    return sortBy(this.#upstreams.values(), ({ server }) => server.id);
  }

  has(server: Offered): boolean {
    return this.#upstreams.has(server.id);
  }

  accessTo(server: Offered): Access {
    return this.#hostFor(server).access;
  }

  /** Enables a server without saving or announcing it. */
  restore(server: Offered): Upstream {
    const upstream = this.#upstreams.get(server.id) ?? new Upstream(server, this.#hostFor(server));
    this.#upstreams.set(server.id, upstream);
    return upstream;
  }

  async enable(server: Offered): Promise<Upstream> {
    this.accessTo(server).check();
    if (this.#remembered) await this.#remembered.add(server.id);
    const upstream = this.restore(server);
    upstream.signIn.allowAgain();
    this.#announce(server);
    return upstream;
  }

  async disable(server: Offered): Promise<void> {
    if (this.#remembered) await this.#remembered.remove([server.id, ...(server.replaces ?? [])]);
    const upstream = this.#upstreams.get(server.id);
    if (!upstream) return;
    this.#upstreams.delete(server.id);
    this.#announce(server);
    await upstream.close();
  }

  /** Asks all servers side by side, connecting to those that are not started. */
  async list<Kind extends ListKind>(kind: Kind): Promise<Items[Kind][]> {
    await Promise.all(this.all.map((upstream) => upstream[kind].refresh().doneOrLate));
    return this.all.flatMap((upstream) => published(upstream, kind));
  }

  /** The owner of a merged name. A client that ignores notices may know a name that has not been listed yet. */
  async find<Kind extends ListKind>(kind: Kind, name: string): Promise<{ upstream: Upstream; item: Items[Kind] }> {
    const candidates = this.all.filter(({ server }) => mayBelongTo(server.id, name));
    const owner = (): Upstream | undefined => candidates.find((upstream) => upstream[kind].items.has(name));
    // A tool that has changed since it was listed may no longer be the one in its lock.
    const stale = candidates.filter((upstream) => upstream.server.gate.lockedSource && upstream[kind].isStale);
    if (stale.length > 0) await Promise.all(stale.map((upstream) => upstream[kind].refresh().done));
    if (!owner()) await Promise.all(candidates.map((upstream) => upstream[kind].refresh().doneOrLate));
    const upstream = owner();
    const item = upstream && listOf(upstream, kind).items.get(name);
    if (upstream && item) return { upstream, item };

    const failed = candidates.find(({ problem }) => problem);
    if (failed) throw new RosterError(`${failed.server.id} is not available. ${failed.problem}`);
    const names = this.all.flatMap((enabled) => [...enabled[kind].items.keys()]);
    throw new RosterError(
      `there is no ${kind === 'tools' ? 'tool' : 'prompt'} "${name}"`,
      didYouMean(name, names) ?? 'see list_remote_mcp_servers, and enable its server with enable_remote_mcp_server',
    );
  }

  /** Closes every connection, and leaves what is remembered as it is. */
  async close(): Promise<void> {
    await Promise.allSettled(this.all.map((upstream) => upstream.close()));
  }

  #announce(server: Offered): void {
    const { announce } = this.#hostFor(server);
    announce('tools');
    announce('prompts');
  }
}
