import { existsSync } from 'node:fs';
import { RosterError } from '../core/errors.ts';
import { CATALOG_BYTES } from '../core/limits.ts';
import { readText } from '../core/text.ts';
import { nameFor, statePath } from '../core/user-folders.ts';
import { writeFile } from '../core/write.ts';

/** Where the last good copy of a published catalog is kept, for a launcher to start from when it cannot have the catalog. */
export function copyPathOf(location: string): string {
  return statePath('catalogs', `${nameFor(location)}.json`);
}

export function keepCopy(location: string, text: string): void {
  const path = copyPathOf(location);
  try {
    if (!existsSync(path) || readText(path, CATALOG_BYTES) !== text) writeFile(path, text, { ownerOnly: true });
  } catch (error) {
    // A home folder that cannot be written is no reason not to start.
    if (!(error instanceof RosterError)) throw error;
  }
}
