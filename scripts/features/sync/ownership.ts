import { existsSync } from 'node:fs';
import type { JsonObject } from '../../core/json.ts';
import { realPathOf } from '../../core/real-path.ts';
import { readState, stateFile, writeState } from './state-file.ts';

/** A server that `sync` wrote into a client's file. */
export interface Owned {
  /** Its key in the file. */
  key: string;
  id: string;
  /** Digests of what it starts, by which it is told from a server that the user has put under its key since. */
  starts: string[];
  /** The tool filter that was ours, so that the rest of the file's is known to be the user's. */
  filter: JsonObject;
  /** The folders whose `sync` wants it. A user-wide file has several. */
  folders: string[];
}

export function ownedIn(path: string): Owned[] {
  const file = stateFile('files', realPathOf(path));
  return existsSync(file) ? readState<{ servers: Owned[] }>(file).servers : [];
}

export function saveOwned(path: string, servers: readonly Owned[]): void {
  writeState(stateFile('files', realPathOf(path)), { file: realPathOf(path), servers });
}
