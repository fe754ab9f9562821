import { delimiter } from 'node:path';
import { own } from '../../core/json.ts';
import { currentFolders } from '../../model/launch/folders.ts';
import { planLaunch, type RemotePlan } from '../../model/launch/plan.ts';
import type { CatalogServer, RemoteSource } from '../../model/types.generated.ts';
import type { GatheredInputs } from '../inputs.ts';
import type { EndpointOptions } from './endpoint.ts';

/** What a transport needs to reach a remote. */
export interface Route {
  plan: RemotePlan;
  options: EndpointOptions;
}

/** Values stay references in the plan. The transport asks `currentValues` for them on each request. */
export function routeTo(
  server: Pick<CatalogServer, 'id' | 'inputs' | 'auth'>,
  source: RemoteSource,
  currentValues: () => GatheredInputs['values'],
): Route {
  const values = currentValues();
  // Planning with the values checks them against their choices.
  planLaunch(server, source, { values });
  return {
    plan: planLaunch(server, source, { use: Object.keys(values), folders: currentFolders() }),
    options: {
      // A published catalog may refer to any variable, so only declared inputs are read.
      lookup: (name) => own(server.inputs, name) && own(currentValues(), name)?.join(delimiter),
      isSecret: (name) => own(server.inputs, name)?.secret === true,
      auth: server.auth ?? undefined,
    },
  };
}
