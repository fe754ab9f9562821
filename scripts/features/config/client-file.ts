import { existsSync, statSync } from 'node:fs';
import type { Client } from '../../clients/client.ts';
import { thisMachine } from '../../clients/common.ts';
import { ConfigFile } from '../../clients/config-file.ts';
import { RosterError, UsageError } from '../../core/errors.ts';
import { withFileLock } from '../../core/file-lock.ts';
import { readText } from '../../core/text.ts';
import { writeFile } from '../../core/write.ts';
import type { FoundServer } from '../audit/index.ts';

/** Where this machine's client keeps its servers. A project's file is relative to the current folder. */
export function configPath(client: Client): string {
  const paths = client.paths?.(thisMachine()) ?? [];
  return paths.find(existsSync) ?? paths[0] ?? client.file;
}

/** Of all that a file holds, the servers in the section that `config` writes. */
export function serversOf(client: Client, servers: readonly FoundServer[]): FoundServer[] {
  return servers.filter(({ place: { path } }) => path.length === 2 && path[0] === client.key);
}

export function openClientFile(client: Client, path: string): { file: ConfigFile; saved: string } {
  const existing = statSync(path, { throwIfNoEntry: false });
  // Reading a pipe or a terminal, such as /dev/stdout, would wait for ever.
  if (existing && !existing.isFile()) {
    throw new UsageError(
      `${path} is not a file to merge into`,
      "name the client's file, or leave out --write to print",
    );
  }
  const saved = existing ? readText(path) : '';
  try {
    return { file: new ConfigFile(client, path, saved), saved };
  } catch (error) {
    if (!(error instanceof RosterError)) throw error;
    throw new RosterError(error.message, `${error.hint ?? 'mend it'} and try again; the file was left as it is`);
  }
}

/**
 * Replaces a client's file with the text that `edit` gives, losing nothing that another process writes meanwhile.
 * `edit` may be called twice. The result holds the file as it was just before.
 */
export async function updateClientFile(
  client: Client,
  path: string,
  edit: (file: ConfigFile) => string,
): Promise<{ before: ConfigFile; isChanged: boolean }> {
  // A file that needs no change takes no lock, so its folder may be read-only, or absent.
  const unlocked = openClientFile(client, path);
  if (edit(unlocked.file) === unlocked.saved) return { before: unlocked.file, isChanged: false };
  return withFileLock(path, () => {
    const { file, saved } = openClientFile(client, path);
    const text = edit(file);
    if (text !== saved) writeFile(path, text);
    return { before: file, isChanged: text !== saved };
  });
}
