import type { InputOptions } from '../../model/launch/given-inputs.ts';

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
