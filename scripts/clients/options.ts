import type { PlanOptions } from '../model/launch/plan.ts';
import type { Launcher } from '../model/launch/this-tool.ts';
import type { Catalog, Platform, Source } from '../model/types.generated.ts';

export interface ConfigOptions extends PlanOptions {
  platform: Platform;
  launcher: Launcher;
  /** The source type that was asked for. */
  source?: Source['type'];
  /** Makes `run` choose its source for `platform` too, rather than for the machine it is on. */
  pinPlatform?: boolean;
  /** Takes every value from this file, in place of the client's references. */
  envFile?: string;
  /** The file that holds a server's values when the client cannot pass them. Without this, a path to fill in. */
  defaultEnvFile?(serverId: string): string;
  /** Lets the gateway's entry name the variables that the catalog's remotes need. */
  catalog?: Catalog;
}
