import { envFileFor } from '../core/user-folders.ts';
import type { PlanOptions } from '../model/launch/plan.ts';
import { type Launcher, portableLauncher } from '../model/launch/this-tool.ts';
import type { Catalog, Platform, Source } from '../model/types.generated.ts';

export interface ConfigOptions extends PlanOptions {
  platform: Platform;
  launcher: Launcher | undefined;
  /** The source type that was asked for. */
  source?: Source['type'];
  /** Makes `run` choose its source for `platform` too, rather than for the machine it is on. */
  pinPlatform?: boolean;
  /** Takes every value from this file, in place of the client's references. */
  envFile?: string;
  /** The file that holds a server's values when the client cannot pass them. Without this, a path to fill in. */
  defaultEnvFile?(serverId: string): string;
  /** The config has to match an allow-list. `run` then finds that file by itself, so that no launcher names it. */
  isPortable?: true;
  /** Variables that a launcher gets if they are set. */
  launcherVariables?: readonly string[];
  /** Keys each server by its name in the registry API. */
  registryNames?: boolean;
  catalog: Catalog;
}

/** The options under which a config is the same on every machine. Without an address, no launcher can be written. */
export function portableOptions(
  catalogUrl: string | undefined,
): Pick<ConfigOptions, 'launcher' | 'defaultEnvFile' | 'isPortable'> {
  return {
    launcher: catalogUrl === undefined ? undefined : portableLauncher(catalogUrl),
    defaultEnvFile: (id) => envFileFor(id, catalogUrl),
    isPortable: true,
  };
}
