import type { Document, Place } from '../documents/finding.ts';
import type { Checked } from '../documents/shape.ts';
import type { RegistryTool, ServerEntry, Settings, Taxonomy, ToolsLock } from './types.generated.ts';

/** An entry as far as it is known: a source format may not say everything, and mistakes are left out. */
export type Entry = Partial<ServerEntry>;

/** A server from any format. `at` leads from a path in the entry to the user's own file and line. */
export interface ServerRecord extends Checked<Entry> {
  id: string;
  idPlace: Place;
  /** Its folder, or the file it shares with others. Absent outside a registry. */
  definedIn?: string;
  lock?: Checked<Partial<ToolsLock>>;
}

export type PathState =
  { kind: 'file' | 'folder' } | { kind: 'missing' | 'outside' | 'backslash' } | { kind: 'wrong-case'; actual: string };

/** The files below a registry's root, by root-relative path. */
export interface RegistryFiles {
  inspect(path: string): PathState;
  /** A tool schema, read once. Its `value` is undefined when it does not parse, which loading reports. */
  schema(path: string): Document;
}

/** Everything that was loaded, mistakes aside. */
export interface Registry {
  version: string;
  settings?: Checked<Settings>;
  taxonomy?: Checked<Partial<Taxonomy>>;
  servers: ServerRecord[];
  /** The tools of tools_registry.json. */
  tools: Checked<Partial<RegistryTool>>[];
  /** Every file that was read. */
  documents: Document[];
  /** Servers whose entry could not be read. Nothing that mentions one is reported as well. */
  unreadIds: Set<string>;
  /** A file of many servers could not be read, so any id might exist. */
  hasUnreadIds: boolean;
  /** Absent when single files are checked outside a registry. */
  files?: RegistryFiles;
}

export function registryOf(parts: Partial<Registry>): Registry {
  return {
    version: '0.0.0',
    servers: [],
    tools: [],
    documents: [],
    unreadIds: new Set(),
    hasUnreadIds: false,
    ...parts,
  };
}

/** By present and former ids. A present one wins. */
export function serversById(servers: readonly ServerRecord[]): Map<string, ServerRecord> {
  const byId = new Map<string, ServerRecord>();
  for (const server of servers) for (const former of server.value.replaces ?? []) byId.set(former, server);
  for (const server of servers) byId.set(server.id, server);
  return byId;
}

/** A path as the registry compares them: no "./", no doubled or final "/". */
export function normalPath(path: string): string {
  return path
    .split('/')
    .filter((step, index) => step !== '.' && (step !== '' || index === 0))
    .join('/');
}
