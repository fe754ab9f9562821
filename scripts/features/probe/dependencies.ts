import type { LocalSource } from '../../model/launch/plan.ts';
import { currentPlatform, fitsPlatform } from '../../model/platform.ts';
import { isStartable, withDependencies } from '../../model/selection.ts';
import type { CatalogServer } from '../../model/types.generated.ts';
import { maskSecrets } from '../../secrets/masking.ts';
import { judgeAccess } from './access.ts';
import { type Examination, type Observation, observationOf } from './examine.ts';
import { type ProbeInputs, probeInputs, requireInputs } from './inputs.ts';
import { claimsOf, type LocalServer, setUpLocal, startLocal } from './local-server.ts';
import { lookUp } from './look-up.ts';
import type { ObserveOptions } from './request.ts';
import { isInconclusive } from './result.ts';
import { ProbeFailure } from './target.ts';

interface Dependency {
  server: CatalogServer;
  source: LocalSource;
  inputs: ProbeInputs;
}

/** The servers that one server requires, directly or not, which run while it is probed. */
export class Dependencies {
  readonly #options: ObserveOptions;
  readonly #ready: (Dependency & LocalServer)[] = [];
  readonly #running: Examination[] = [];
  /** Why some cannot run here, through no fault of theirs. */
  readonly #absent: string[] = [];

  constructor(options: ObserveOptions) {
    this.#options = options;
  }

  get claims(): string[] {
    return this.#ready.flatMap(claimsOf);
  }

  /** Fetches and builds them, in start-up order. Throws a `ProbeFailure` when one fails, as `start` does. */
  async setUp(dependent: CatalogServer): Promise<void> {
    const { catalog } = this.#options;
    for (const server of withDependencies(catalog, [dependent])) {
      const dependency = server.id === dependent.id ? undefined : this.#choose(server);
      if (!dependency) continue;
      try {
        requireInputs(server, dependency.inputs);
        const local = await setUpLocal(server, dependency.source, dependency.inputs, this.#options);
        this.#ready.push({ ...dependency, ...local });
      } catch (error) {
        await this.#lose(dependency, { ...observationOf(error, this.#options.signal), unfetched: true });
      }
    }
  }

  async start(): Promise<void> {
    for (const dependency of this.#ready) {
      let seen: Observation;
      try {
        const examination = await startLocal(dependency, this.#options);
        this.#running.unshift(examination);
        seen = examination.observation;
      } catch (error) {
        seen = observationOf(error, this.#options.signal);
      }
      if (seen.verdict !== 'ok') await this.#lose(dependency, seen);
    }
  }

  async stop(): Promise<void> {
    for (const examination of this.#running) await examination.close();
  }

  /** A server that fails to start without something that it requires has not been shown to be at fault. */
  qualify(seen: Observation): Observation {
    if (this.#absent.length === 0) return seen;
    const isExcused = seen.verdict !== 'ok' && seen.tools === undefined;
    return { ...seen, verdict: isExcused ? 'skipped' : seen.verdict, notes: [...this.#absent, ...seen.notes] };
  }

  /** Undefined when there is nothing to set up: users reach it as a remote, or it cannot be started here. */
  #choose(server: CatalogServer): Dependency | undefined {
    const sources = server.sources.filter((source) => fitsPlatform(source, currentPlatform()));
    if (!isStartable(server) || sources.length === 0) {
      this.#absent.push(`it requires ${server.id}, which cannot be started here`);
      return undefined;
    }
    if (sources[0]?.type === 'remote') return undefined;
    const choices = sources
      .filter((source) => source.type !== 'remote')
      .map((source) => ({ server, source, inputs: probeInputs(server, source, this.#options) }));
    return choices.find(({ inputs }) => inputs.missing.length === 0) ?? choices[0];
  }

  async #lose({ server, source, inputs }: Dependency, seen: Observation): Promise<void> {
    const { verdict, notes } = await lookUp(source, judgeAccess(server, source, seen, inputs), this.#options);
    const reason = maskSecrets(notes.join('\n'), inputs.secrets).replace(/^/gm, '  ');
    const note = `it requires ${server.id}, which is not running (${verdict}):\n${reason}`;
    if (!isInconclusive(verdict)) throw new ProbeFailure('crashed', note);
    this.#absent.push(note);
  }
}
