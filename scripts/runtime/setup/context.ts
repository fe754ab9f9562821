import type { Environment } from '../process/start.ts';

/** What every setup step works with. */
export interface SetupContext {
  /** The whole environment of the programs that it runs. */
  env: Environment;
  /** Stops the step and those programs; the step then rejects with the signal's reason. */
  signal: AbortSignal;
  /** Takes one line of progress. It may be a stranger's text, and is not masked. */
  report(line: string): void;
}
