import { existsSync } from 'node:fs';
import type { Client } from '../../clients/client.ts';
import type { ConfiguredServer } from '../../clients/configure.ts';
import { listOf } from '../../core/words.ts';
import { writeFile } from '../../core/write.ts';
import { findServer } from '../../model/selection.ts';
import type { Catalog } from '../../model/types.generated.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { updateClientFile } from './client-file.ts';

/** Merges the servers into a client's file, and says what changed. */
export async function writeServers(
  client: Client,
  path: string,
  servers: ConfiguredServer[],
  catalog: Catalog,
  terminal: Terminal,
): Promise<void> {
  const { before, isChanged } = await updateClientFile(client, path, (file) => file.with(servers));
  if (!isChanged) terminal.notice(`${path} is up to date.`);
  const isInFile = (id: string): boolean => Object.hasOwn(before.servers, id);
  const added = servers.map(({ id }) => id).filter((id) => !isInFile(id));
  if (added.length > 0) terminal.notice(`Added ${listOf(added)} to ${path}.`);
  for (const server of servers) {
    const { id, envFile } = server;
    const changed = isInFile(id) ? before.changedKeys(server) : [];
    if (changed.length > 0) terminal.notice(`Changed ${listOf(changed)} of ${id} in ${path}.`);
    for (const former of findServer(catalog, id)?.replaces?.filter(isInFile) ?? []) {
      terminal.warn(`${path} also has ${former}, a former id of ${id}; drop it with --remove ${former}`);
    }
    if (envFile && !existsSync(envFile.path)) {
      writeFile(envFile.path, envFile.names.map((name) => `${name}=\n`).join(''), { ownerOnly: true });
      terminal.notice(`Created ${envFile.path}: fill it in.`);
    }
  }
}
