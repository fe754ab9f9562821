import type { Client } from '../../clients/client.ts';
import type { ConfiguredServer } from '../../clients/configure.ts';
import { type Configs, portableConfigs } from '../../clients/portable.ts';
import { fetchesOf } from '../../model/launch/fetches.ts';
import { invocationOf } from '../../model/launch/invocation.ts';
import { valuesOf } from '../../model/launch/source-values.ts';
import { findServer, isStartable } from '../../model/selection.ts';
import { ToolGate } from '../../model/tool-gate.ts';
import type { Loss } from '../adapter.ts';
import type { ExportJob } from '../export-job.ts';
import { refusalsAsLosses } from '../losses.ts';

export interface Admitted {
  /** By their name in the client's file. The present release comes first. */
  servers: Map<string, Configs>;
  leftOut: Loss[];
  /** What an allow-list cannot pin down. */
  losses: Loss[];
}

/** What `config --portable` writes for a client, from this catalog and from the earlier ones. */
export function admittedBy(client: Client, job: ExportJob): Admitted {
  const { configs, refused } = portableConfigs(client, job.servers, job);
  const servers = new Map([...configs.values()].map((list) => [list[0].key, list]));
  const losses = [...configs.values()].flat().flatMap(looseFetches);
  for (const { catalog, servers: selected } of job.earlier) {
    for (const list of portableConfigs(client, selected, { ...job, catalog }).configs.values()) {
      const [{ id, key }] = list;
      const known = servers.get(key);
      if (known) known.push(...list);
      else servers.set(key, list);
      const caution = cautionAbout(list, job);
      if (caution) losses.push({ id, message: caution });
      refused.delete(id);
    }
  }
  return { servers, leftOut: refusalsAsLosses(refused), losses };
}

function looseFetches({ id, source }: ConfiguredServer): Loss[] {
  const loose = fetchesOf(source, invocationOf(source, valuesOf(source))).filter(({ isPinned }) => !isPinned);
  return loose.map(({ name }) => ({ id, message: `${name} is not pinned, so any version of it may run` }));
}

function cautionAbout(earlier: Configs, { catalog }: ExportJob): string | undefined {
  const now = findServer(catalog, earlier[0].id);
  if (!now || !isStartable(now)) return 'it has been retired, and only --also admits it';
  const isUnfiltered = new ToolGate(catalog, now).reason && earlier.some(({ usesLauncher }) => !usesLauncher);
  return isUnfiltered ? 'a config from before this release may show tools that are now withheld' : undefined;
}

/** For a client whose managed settings cannot hold a tool filter. */
export function unenforcedFilters({ servers }: Admitted): Loss[] {
  const message = "its tool filter is in the user's own file, where they can take it out";
  return [...servers.values()].flatMap(([{ id, hasOwnFilter }]) => (hasOwnFilter ? [{ id, message }] : []));
}
