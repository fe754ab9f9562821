import { type LocalSource, planLaunch } from '../../model/launch/plan.ts';
import type { CatalogServer } from '../../model/types.generated.ts';
import type { ClientKind } from '../../runtime/connect.ts';
import type { GatheredInputs } from '../../runtime/inputs.ts';
import { type Examination, examine } from './examine.ts';
import { localHttpTarget } from './http-target.ts';
import { type PreparedServer, prepareLaunch } from './launch.ts';
import { limitsOf, type ObserveOptions } from './request.ts';
import { stdioTarget } from './stdio-target.ts';

const SETUP_SECONDS = 600;

/** A server whose source has been fetched or built. */
export interface LocalServer {
  server: CatalogServer;
  launch: PreparedServer;
}

export async function setUpLocal(
  server: CatalogServer,
  source: LocalSource,
  inputs: GatheredInputs,
  options: ObserveOptions,
): Promise<LocalServer> {
  // Refuses a value that is not among its input's choices before anything is fetched.
  planLaunch(server, source, inputs);
  const timeout = (options.timeout ?? SETUP_SECONDS) * 1000;
  return { server, launch: await prepareLaunch(server, source, { ...options, inputs, timeout }) };
}

/** What it cannot share while it runs: its port, and its own files with a second copy of itself. */
export function claimsOf({ server, launch: { serves } }: LocalServer): string[] {
  return serves ? [`server ${server.id}`, `port ${new URL(serves.url).port}`] : [`server ${server.id}`];
}

export async function startLocal(
  { server, launch }: LocalServer,
  options: ObserveOptions,
  kind?: ClientKind,
): Promise<Examination> {
  const limits = limitsOf(server, options);
  const target = launch.serves ? await localHttpTarget(launch, launch.serves, limits) : stdioTarget(launch);
  return examine(server, target, limits, kind);
}
