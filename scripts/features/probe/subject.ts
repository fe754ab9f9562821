import type { Place } from '../../documents/finding.ts';
import type { CatalogServer, CatalogTool, Source, ToolsLock } from '../../model/types.generated.ts';

/** A tool that a person described, by its listed name. It has a schema only when that person wrote one. */
export type Declaration = Pick<CatalogTool, 'name' | 'input_schema' | 'output_schema'>;

/** A server with all that a probe holds it to. */
export interface ProbeSubject {
  server: CatalogServer;
  declared: Declaration[];
  lock?: ToolsLock;
  /** Relative to the registry root. */
  lockFile: string;
  /** Sources to try even when another has worked, because they are new or changed. */
  alsoTry: readonly Source[];
  /** The remotes whose address the base does not have, so that no outage can be assumed. */
  newRemotes?: readonly Source[];
  /** Whether its lock differs from the base. */
  hasNewLock?: boolean;
  /** The lock that a new one replaces. */
  baseLock?: ToolsLock;
  /** Where its entry is. */
  place: Place;
}
