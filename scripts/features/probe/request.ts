import type { InputOptions } from '../../model/launch/given-inputs.ts';
import type { Catalog, CatalogServer } from '../../model/types.generated.ts';
import type { InputOrigins } from '../../runtime/inputs.ts';
import type { Environment } from '../../runtime/process/start.ts';
import type { Limits } from './target.ts';

export const DEFAULT_JOBS = 16;

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

export interface ProbeFlags extends Pick<InputOptions, 'set' | 'source'> {
  root?: string;
  all?: boolean;
  changedSince?: string;
  shard?: Shard;
  write?: boolean;
  timeout?: number;
  envFile?: string;
  everySource?: boolean;
  allowOutage?: boolean;
  jobs: number;
  format: 'pretty' | 'json' | 'github';
}

export interface ObserveOptions extends InputOrigins {
  root: string;
  /** Where a server's dependencies are found. */
  catalog: Catalog;
  env: Environment;
  /** Seconds for each step, in place of the entry's `startup_timeout` and the limit on fetching. */
  timeout?: number;
  signal: AbortSignal;
  /** Lists the tools as other kinds of client too. */
  asOtherClients?: boolean;
}

export function limitsOf(server: CatalogServer, { signal, timeout }: ObserveOptions): Limits {
  return { signal, timeout: (timeout ?? server.startup_timeout) * 1000 };
}
