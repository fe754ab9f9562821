import { existsSync, realpathSync } from 'node:fs';
import { compact } from '../../core/json.ts';
import type { CatalogOptions } from '../../workspace/catalog-source.ts';
import { readState, stateFile, writeState } from './state-file.ts';

/** What `sync` remembers for a user and a folder. */
export interface Remembered extends CatalogOptions {
  client?: string[];
  profile?: string[];
  set?: string[];
  use?: string[];
}

export const currentFolder = (): string => realpathSync('.');

const fileOf = (): string => stateFile('folders', currentFolder());

/** The remembered options, with each that is given in place of its own. */
export function withRemembered(given: Remembered, forget = false): Remembered {
  const { catalog, root, client, profile, set, use } = given;
  const saved = forget || !existsSync(fileOf()) ? {} : readState<{ options: Remembered }>(fileOf()).options;
  const list =
    catalog === undefined && root === undefined ? { catalog: saved.catalog, root: saved.root } : { catalog, root };
  return compact({
    ...list,
    client: client ?? saved.client,
    profile: profile ?? saved.profile,
    set: set ?? saved.set,
    use: use ?? saved.use,
  });
}

export function remember(options: Remembered): void {
  writeState(fileOf(), { folder: currentFolder(), options });
}
