import { existsSync } from 'node:fs';
import type { Client } from '../../clients/client.ts';
import type { ConfigFile, Placement } from '../../clients/config-file.ts';
import type { ConfiguredServer } from '../../clients/configure.ts';
import { keysOfServer } from '../../clients/server-keys.ts';
import { listOf } from '../../core/words.ts';
import { writeFile } from '../../core/write.ts';
import { requireServer } from '../../model/selection.ts';
import { toServerId } from '../../model/server-id.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import type { OpenCatalog } from '../../workspace/catalog-source.ts';
import { type FoundServer, Judge, readClientFile } from '../audit/index.ts';
import { serversOf, updateClientFile } from './client-file.ts';

/** Merges the servers into a client's file, and says what changed. */
export async function writeServers(
  client: Client,
  path: string,
  servers: ConfiguredServer[],
  opened: OpenCatalog,
  terminal: Terminal,
): Promise<void> {
  const judge = new Judge(opened);
  let placements: Placement[] = [];
  let extras: string[] = [];
  const { before, isChanged } = await updateClientFile(client, path, (file) => {
    const present = existsSync(path) ? serversOf(client, readClientFile(path).servers) : [];
    const copies = servers.map((server) => copiesOf(client, server, present, opened, judge));
    placements = servers.map((server, index) => place(server, copies[index] ?? []));
    extras = copies.flatMap(([first, ...others]) =>
      others.map(({ name }) => `${path} also has ${first?.name} as ${name}; drop it with --remove ${name}`),
    );
    return file.with(placements);
  });

  if (!isChanged) terminal.notice(`${path} is up to date.`);
  const added = placements.filter(({ from }) => from === undefined).map(({ server }) => server.key);
  if (added.length > 0) terminal.notice(`Added ${listOf(added)} to ${path}.`);
  for (const placement of placements) {
    const { server, from } = placement;
    const changed = from === undefined ? [] : before.changedKeys(placement);
    if (from !== undefined && from !== server.key) terminal.notice(`Renamed ${from} to ${server.key} in ${path}.`);
    if (changed.length > 0) terminal.notice(`Changed ${listOf(changed)} of ${server.key} in ${path}.`);
    for (const notice of describeWrite(before, placement).notices) terminal.notice(notice);
    createEnvFile(server, terminal);
  }
  for (const extra of extras) terminal.warn(extra);
}

/** The entries that are this server: under its key, a former one, or the name from which `import` made its id. */
function copiesOf(
  client: Client,
  { id, key }: ConfiguredServer,
  present: readonly FoundServer[],
  { catalog }: OpenCatalog,
  judge: Judge,
): FoundServer[] {
  const server = requireServer(catalog, id);
  const keys = [...keysOfServer(client, server, catalog), ...(server.replaces ?? [])];
  const isCopy = (found: FoundServer): boolean =>
    keys.includes(found.name) || (toServerId(found.name) === id && judge.recognise(found).server === id);
  return present.filter(isCopy).sort((a, b) => Number(b.name === key) - Number(a.name === key));
}

function place(server: ConfiguredServer, [copy]: readonly FoundServer[]): Placement {
  // A setting that switches it off by its name would not follow it to another.
  return { server: copy?.isBoundByName ? { ...server, key: copy.name } : server, from: copy?.name };
}

/** What writing one server changes, if anything, and what of the user's it keeps that they should know of. */
export function describeWrite(file: ConfigFile, placement: Placement): { change?: string; notices: string[] } {
  const { server, from } = placement;
  const { key } = server;
  if (from === undefined) return { change: `Add ${key}`, notices: [] };
  const notices = file
    .narrowerKeys(placement)
    .map(
      (filter) =>
        `Kept what "${filter}" of ${key} switches off beyond the list; delete it and write again to drop that.`,
    );
  const program = file.keptProgram(placement);
  if (program) notices.push(`Kept your full path to ${program} for ${key}; an allow-list will not match it.`);
  const changed = file.changedKeys(placement);
  if (from !== key) return { change: `Rename ${from} to ${key}`, notices };
  return { change: changed.length > 0 ? `Update ${listOf(changed)} of ${key}` : undefined, notices };
}

export function createEnvFile({ envFile }: ConfiguredServer, terminal: Terminal): void {
  if (!envFile || existsSync(envFile.path)) return;
  writeFile(envFile.path, envFile.names.map((name) => `${name}=\n`).join(''), { ownerOnly: true });
  terminal.notice(`Created ${envFile.path}: fill it in.`);
}
