import type { PlanOptions } from '../model/launch/plan.ts';
import type { Catalog, Platform, Source } from '../model/types.generated.ts';

/** How a config starts this tool. */
export interface Launcher {
  /** The executable and its first arguments: `['mcp-roster']`, or the absolute paths of Node and of the script. */
  command: readonly [string, ...string[]];
  /** `['--root', folder]` or `['--catalog', fileOrUrl]`. */
  locator: readonly [string, string];
  /** Variables that it needs, whatever it starts. */
  env?: Readonly<Record<string, string>>;
  /** The file that holds a server's values when the client cannot pass them. Without this, a path to fill in. */
  envFile?(serverId: string): string;
}

export interface ConfigOptions extends PlanOptions {
  platform: Platform;
  launcher: Launcher;
  /** The source type that was asked for. */
  source?: Source['type'];
  /** Makes `run` choose its source for `platform` too, rather than for the machine it is on. */
  pinPlatform?: boolean;
  /** Takes every value from this file, in place of the client's references. */
  envFile?: string;
  /** Lets the gateway's entry name the variables that the catalog's remotes need. */
  catalog?: Catalog;
}
