import pLimit, { type LimitFunction } from 'p-limit';
import { RosterError, UsageError } from '../../core/errors.ts';
import { planLaunch } from '../../model/launch/plan.ts';
import type { CatalogServer, Source } from '../../model/types.generated.ts';
import { type GatheredInputs, type InputOrigins, missingInputsError } from '../../runtime/inputs.ts';
import type { Environment } from '../../runtime/process/start.ts';
import { routeTo } from '../../runtime/remote/route.ts';
import { examine, type Observation } from './examine.ts';
import { httpTarget, localHttpTarget } from './http-target.ts';
import { prepareLaunch } from './launch.ts';
import { stdioTarget } from './stdio-target.ts';
import { ProbeFailure, withHint } from './target.ts';

const SETUP_SECONDS = 600;

export interface ObserveOptions extends InputOrigins {
  root: string;
  env: Environment;
  /** Seconds for each step, in place of the entry's `startup_timeout` and the limit on fetching. */
  timeout?: number;
  signal: AbortSignal;
}

/** Servers that listen on the same port have to take turns. */
const ports = new Map<string, LimitFunction>();

/** Starts or contacts one source. It throws only when the signal aborts. */
export async function observe(
  server: CatalogServer,
  source: Source,
  inputs: GatheredInputs,
  options: ObserveOptions,
): Promise<Observation> {
  const { signal } = options;
  const limits = { signal, timeout: (options.timeout ?? server.startup_timeout) * 1000 };
  let unfetched = true;
  try {
    signal.throwIfAborted();
    if (inputs.missing.length > 0) {
      const { message, hint = '' } = missingInputsError(server, inputs.missing);
      return { verdict: 'missing-input', notes: [message, hint] };
    }
    if (source.type === 'remote') {
      const route = routeTo(server, source, () => inputs.values);
      return await examine(server, httpTarget(route.plan, route.options, limits), limits);
    }
    // Refuses a value that is not among its input's choices before anything is fetched.
    planLaunch(server, source, inputs);

    const timeout = (options.timeout ?? SETUP_SECONDS) * 1000;
    const launch = await prepareLaunch(server, source, { ...options, inputs, timeout });
    unfetched = false;
    const { serves } = launch;
    const found = serves
      ? await inTurn(serves.url, async () => examine(server, await localHttpTarget(launch, serves, limits), limits))
      : await examine(server, stdioTarget(launch), limits);
    return { ...found, notes: [...found.notes, ...launch.notices] };
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof ProbeFailure) return { verdict: error.verdict, unfetched, notes: [error.message] };
    if (!(error instanceof RosterError)) throw error;
    return { verdict: error instanceof UsageError ? 'missing-input' : 'crashed', notes: [withHint(error)] };
  }
}

function inTurn<T>(url: string, work: () => Promise<T>): Promise<T> {
  const { port } = new URL(url);
  const queue = ports.get(port) ?? pLimit(1);
  ports.set(port, queue);
  return queue(work);
}
