import { CLIENTS } from '../../clients/index.ts';
import { keysOfServer } from '../../clients/server-keys.ts';
import { groupBy } from '../../core/groups.ts';
import { someOf } from '../../core/words.ts';
import { isThisTool, type Launch, readLaunch } from '../../model/launch/this-tool.ts';
import { findServer, isStartable, successorNote } from '../../model/selection.ts';
import { toServerId } from '../../model/server-id.ts';
import { ToolGate } from '../../model/tool-gate.ts';
import type { CatalogServer, CommandSource, Source } from '../../model/types.generated.ts';
import type { OpenCatalog } from '../../workspace/catalog-source.ts';
import { Allowance } from './allowance.ts';
import type { FoundServer } from './client-file.ts';
import { compareStarts, isSameThing, whyUnfiltered } from './compare.ts';
import { hasOnlyUsualOptions, isOurLauncher, readsSameEntry, strayVariables } from './launcher.ts';
import { fetchedBy, identityOf, type Start, startOf, startsOf } from './start.ts';
import { type Judgement, VERDICTS } from './verdict.ts';

interface Listed {
  server: CatalogServer;
  start: Start;
}

/** Addresses and commands hold references, so they are compared one by one. */
const groupOf = (start: Start): string =>
  start.kind === 'remote' || start.kind === 'command' ? start.kind : identityOf(start);

/** Knows a server by what it starts, whatever its key. */
export class Judge {
  readonly #opened: OpenCatalog;
  readonly #admitted: ReadonlySet<CatalogServer> | undefined;
  #listed: Map<string, Listed[]> | undefined;

  /** `admitted` narrows the list, as a profile does. */
  constructor(opened: OpenCatalog, admitted?: readonly CatalogServer[]) {
    this.#opened = opened;
    this.#admitted = admitted && new Set(admitted);
  }

  judge(found: FoundServer): Judgement {
    const judgement = this.recognise(found);
    return found.isOff ? { verdict: 'disabled', server: judgement.server } : judgement;
  }

  /** The verdict that it would get if it were on. */
  recognise(found: FoundServer): Judgement {
    const [source] = found.entry.sources ?? [];
    if (!source) return { verdict: 'unknown', detail: 'its entry does not say how to start it' };
    const launch = readLaunch(source);
    const readings =
      launch && isOurLauncher(launch)
        ? this.#asLauncher(launch, source as CommandSource)
        : this.#asDirect(found, source);
    const rank = ({ verdict, server }: Judgement): number =>
      VERDICTS.indexOf(verdict) * 2 + (server === toServerId(found.name) ? 0 : 1);
    const [best] = readings
      .map(([server, judgement]) => this.#withStanding(server, judgement))
      .sort((a, b) => rank(a) - rank(b));
    return best ?? { verdict: 'unknown', detail: this.#whyUnknown(found, source) };
  }

  #asDirect(found: FoundServer, source: Source): [CatalogServer, Judgement][] {
    const { catalog, root } = this.#opened;
    const start = startOf(source);
    const readings = this.#group(groupOf(start)).flatMap(({ server, start: listed }): [CatalogServer, Judgement][] => {
      const allowance = new Allowance(server.inputs, root);
      if (listed.kind === 'remote' || listed.kind === 'command') {
        // Where the user supplies the host or the program, anything would fit, and only the name can tell.
        const isOpen = /^(\w+:\/\/)?\$\{[A-Z_][^}]*\}([:/]|$)/.test(listed.name);
        if ((isOpen && !this.#isCalled(found, server)) || !isSameThing(listed, start, allowance)) return [];
      }
      const judgement = compareStarts(listed, start, allowance);
      const unfiltered =
        judgement.verdict === 'approved' && whyUnfiltered(new ToolGate(catalog, server), found.entry.tool_access);
      return [[server, unfiltered ? { verdict: 'modified', detail: unfiltered } : judgement]];
    });
    if (readings.length > 0 || start.kind !== 'command') return readings;
    const fetched = fetchedBy(source).flatMap((identity) => this.#group(identity));
    return fetched.map(({ server }) => [
      server,
      { verdict: 'modified', detail: 'it is started in another way than the entry says' },
    ]);
  }

  #asLauncher(launch: Launch, { env }: CommandSource): [CatalogServer, Judgement][] {
    const { catalog } = this.#opened;
    const isRun = launch.command === 'run';
    const named = findServer(catalog, launch.args[0] ?? '');
    const startsIt = (server: CatalogServer): boolean =>
      server.sources.some(
        (source) =>
          isThisTool(source) &&
          new Allowance(server.inputs, undefined).list(source.args ?? [], [launch.command, ...launch.args]),
      );
    const servers = isRun ? (named ? [named] : []) : catalog.servers.filter(startsIt);
    return servers.map((server) => {
      // The gateway gets the inputs of every server that it may enable.
      const stray = strayVariables(env, server.sources.some(isThisTool) ? catalog.servers : [server]).filter(
        (name) => !server.sources.some((source) => isThisTool(source) && source.env?.[name] !== undefined),
      );
      let detail: string | undefined;
      if (!readsSameEntry(launch, server, this.#opened)) detail = 'its launcher reads another list';
      else if (isRun && !hasOnlyUsualOptions(launch)) detail = 'its launcher has other options than config writes';
      else if (stray.length > 0) detail = `it differs from the entry in its variables (${someOf(stray)})`;
      return [server, detail ? { verdict: 'modified', detail } : { verdict: 'approved' }];
    });
  }

  #withStanding(server: CatalogServer, judgement: Judgement): Judgement {
    const { id, status } = server;
    if (status === 'deprecated' || status === 'archived') {
      return { verdict: 'retired', server: id, detail: `it is ${status}${successorNote(server)}` };
    }
    if (!isStartable(server)) return { verdict: 'unknown', server: id, detail: 'its entry is only a stub' };
    if (this.#admitted?.has(server) === false)
      return { verdict: 'unknown', server: id, detail: 'it is not in the profile' };
    return { verdict: judgement.verdict, server: id, detail: judgement.detail };
  }

  #whyUnknown(found: FoundServer, source: Source): string {
    const { kind, name } = startOf(source);
    const what =
      kind === 'command'
        ? 'its command'
        : kind === 'remote'
          ? 'its address'
          : `the ${kind === 'image' || kind === 'git' ? kind : `${kind} package`} ${name}`;
    const namesake = findServer(this.#opened.catalog, toServerId(found.name));
    return `${what} is not ${namesake ? `what the list has for ${namesake.id}` : 'in the list'}`;
  }

  #isCalled({ name }: FoundServer, server: CatalogServer): boolean {
    const { catalog } = this.#opened;
    return (
      findServer(catalog, toServerId(name)) === server ||
      CLIENTS.some((client) => keysOfServer(client, server, catalog).includes(name))
    );
  }

  #group(name: string): Listed[] {
    this.#listed ??= groupBy(
      this.#opened.catalog.servers.flatMap((server) =>
        server.sources.flatMap((source) => startsOf(server, source)).map((start) => ({ server, start })),
      ),
      ({ start }) => groupOf(start),
    );
    return this.#listed.get(name) ?? [];
  }
}
