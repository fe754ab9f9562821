import { existsSync } from 'node:fs';
import type { Client } from '../../clients/client.ts';
import type { ConfigFile, Placement } from '../../clients/config-file.ts';
import type { ConfiguredServer } from '../../clients/configure.ts';
import { filterOf } from '../../clients/tool-filter.ts';
import { nameFor } from '../../core/user-folders.ts';
import { readLaunch } from '../../model/launch/this-tool.ts';
import { findServer, isStartable } from '../../model/selection.ts';
import type { Catalog } from '../../model/types.generated.ts';
import { type FoundServer, identityOf, type Judge, scriptOf, startOf } from '../audit/index.ts';
import type { Owned } from './ownership.ts';

export interface Wanted {
  client: Client;
  catalog: Catalog;
  judge: Judge;
  configured: ConfiguredServer[];
  /** Deprecated ones: they stay where they are, and are added nowhere. */
  fading: ReadonlySet<string>;
  /** Those that can have no config just now. An entry that is there stays as it is. */
  refused: ReadonlySet<string>;
  folder: string;
  adopt: boolean;
}

export interface Plan {
  written: Placement[];
  removed: Owned[];
  /** All that is ours once the plan is carried out. */
  owned: Owned[];
  notices: string[];
}

/** What a server starts, whatever its version and values. */
export function startDigestOf({ entry }: FoundServer): string {
  const [source] = entry.sources ?? [];
  if (!source) return '';
  const launch = readLaunch(source);
  if (launch) return nameFor(`${launch.command} ${launch.args[0]}`);
  const start = startOf(source);
  const script = start.kind === 'command' ? scriptOf(start) : '';
  return nameFor(`${identityOf(start).replace(/\?.*/s, '')} ${script}`);
}

/** What has to change in one file. `present` are its servers, and `before` those that an earlier run wrote. */
export function planFile(
  file: ConfigFile,
  present: readonly FoundServer[],
  before: readonly Owned[],
  wanted: Wanted,
): Plan {
  const { client, catalog, judge, folder } = wanted;
  const byKey = new Map(present.map((found) => [found.name, found]));
  const idOf = new Map(present.map((found) => [found.name, judge.recognise(found).server]));
  const currentId = ({ id }: Owned): string => findServer(catalog, id)?.id ?? id;
  const stillOurs = before.filter((owned) => {
    const found = byKey.get(owned.key);
    return found && (owned.starts.includes(startDigestOf(found)) || idOf.get(owned.key) === currentId(owned));
  });

  const plan: Plan = { written: [], removed: [], owned: [], notices: [] };
  const placed = new Set<Owned>();
  for (const server of wanted.configured) {
    const ours = stillOurs.find((owned) => currentId(owned) === server.id);
    const isUsers = (found: FoundServer): boolean => !stillOurs.some(({ key }) => key === found.name);
    const copy = ours
      ? byKey.get(ours.key)
      : present.find((found) => isUsers(found) && idOf.get(found.name) === server.id);
    if (!ours && wanted.fading.has(server.id)) continue;

    const isTaken = byKey.has(server.key) && server.key !== copy?.name;
    if (!copy && isTaken) {
      plan.notices.push(
        `${server.key} is a server of your own, so the listed one is not added; rename yours to get it`,
      );
      continue;
    }
    if (
      copy &&
      !ours &&
      !wanted.adopt &&
      file.changedKeys({ server: { ...server, key: copy.name } }).some((key) => key !== 'type')
    ) {
      plan.notices.push(
        `${copy.name} is your own setup of ${server.id}, and is left alone; to have it follow the list, add --adopt`,
      );
      continue;
    }
    // A setting that switches it off by its name would not follow it to another.
    const keepsKey = copy && (isTaken || copy.isBoundByName || (ours ? ours.id === server.id : !wanted.adopt));
    const key = keepsKey ? copy.name : server.key;
    plan.written.push({ server: { ...server, key }, from: copy?.name, ourFilter: ours?.filter });
    const folders = [...new Set([...(ours?.folders ?? []), folder])];
    plan.owned.push({
      key,
      id: server.id,
      starts: ours?.starts ?? [],
      filter: filterOf(client, server.entry),
      folders,
    });
    if (ours) placed.add(ours);
  }

  for (const owned of stillOurs.filter((one) => !placed.has(one))) {
    const listed = findServer(catalog, owned.id);
    const isRetired = listed !== undefined && !isStartable(listed);
    const others = owned.folders.filter((other) => other !== folder && existsSync(other));
    if (wanted.refused.has(currentId(owned)) && !isRetired) plan.owned.push(owned);
    else if (others.length > 0 && !isRetired) plan.owned.push({ ...owned, folders: others });
    else plan.removed.push(owned);
  }
  return plan;
}
