import { listOf } from '../../core/words.ts';
import type { LocalSource } from '../../model/launch/plan.ts';
import { currentPlatform, fitsPlatform, platformsOf } from '../../model/platform.ts';
import type { CatalogServer, RemoteSource, Source } from '../../model/types.generated.ts';
import type { ClientKind } from '../../runtime/connect.ts';
import { routeTo } from '../../runtime/remote/route.ts';
import { judgeAccess } from './access.ts';
import { Dependencies } from './dependencies.ts';
import { type Examination, examine, type Observation, observationOf } from './examine.ts';
import { httpTarget } from './http-target.ts';
import { madeUpNotes, type ProbeInputs, requireInputs } from './inputs.ts';
import { claimsOf, type LocalServer, setUpLocal, startLocal } from './local-server.ts';
import { withOtherClients } from './other-clients.ts';
import { limitsOf, type ObserveOptions } from './request.ts';
import { inTurn } from './turns.ts';

/** Starts or contacts one source, and leaves nothing running. It throws only when the signal aborts. */
export async function observe(
  server: CatalogServer,
  source: Source,
  inputs: ProbeInputs,
  options: ObserveOptions,
): Promise<Observation> {
  let seen: Observation;
  try {
    options.signal.throwIfAborted();
    if (!fitsPlatform(source, currentPlatform())) {
      return {
        verdict: 'skipped',
        notes: [`it runs on ${listOf(platformsOf([source]))}, not on ${currentPlatform()}`],
      };
    }
    requireInputs(server, inputs);
    if (source.type === 'remote') seen = await observeRemote(server, source, inputs, options);
    else seen = await observeLocal(server, source, inputs, options);
  } catch (error) {
    seen = observationOf(error, options.signal);
  }
  return judgeAccess(server, source, seen, inputs);
}

async function observeRemote(
  server: CatalogServer,
  source: RemoteSource,
  inputs: ProbeInputs,
  options: ObserveOptions,
): Promise<Observation> {
  const limits = limitsOf(server, options);
  const route = routeTo(server, source, () => inputs.values);
  return lookAt((kind) => examine(server, httpTarget(route.plan, route.options, limits), limits, kind), options);
}

async function lookAt(
  start: (kind?: ClientKind) => Promise<Examination>,
  options: ObserveOptions,
): Promise<Observation> {
  const startAndStop = async (kind?: ClientKind): Promise<Observation> => {
    const { observation, close } = await start(kind);
    await close();
    return observation;
  };
  const seen = await startAndStop();
  return options.asOtherClients ? withOtherClients(seen, startAndStop) : seen;
}

async function observeLocal(
  server: CatalogServer,
  source: LocalSource,
  inputs: ProbeInputs,
  options: ObserveOptions,
): Promise<Observation> {
  const dependencies = new Dependencies(options);
  await dependencies.setUp(server);
  let local: LocalServer;
  try {
    local = await setUpLocal(server, source, inputs, options);
  } catch (error) {
    return { ...observationOf(error, options.signal), unfetched: true };
  }
  const seen = await inTurn([...claimsOf(local), ...dependencies.claims], async () => {
    try {
      await dependencies.start();
      const looking = lookAt((kind) => startLocal(local, options, kind), options);
      return dependencies.qualify(await looking.catch((error) => observationOf(error, options.signal)));
    } finally {
      await dependencies.stop();
    }
  });
  return { ...seen, notes: [...seen.notes, ...madeUpNotes(inputs), ...local.launch.notices] };
}
