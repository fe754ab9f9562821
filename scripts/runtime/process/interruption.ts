import { constants } from 'node:os';

const ENDING_SIGNALS: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'];

/** The reason of an abort that a signal caused. */
export class Interruption extends Error {
  readonly signal: NodeJS.Signals;

  constructor(signal: NodeJS.Signals) {
    super(`interrupted by ${signal}`);
    this.signal = signal;
  }
}

/** Calls `listener` for each signal that asks this process to end, until the returned function is called. */
export function onEndingSignals(listener: (signal: NodeJS.Signals) => void): () => void {
  for (const name of ENDING_SIGNALS) process.on(name, listener);
  return () => {
    for (const name of ENDING_SIGNALS) process.off(name, listener);
  };
}

/** Lets work clean up after itself when a signal comes. Its children are in other process groups, and get none. */
export async function interruptibly<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T | Interruption> {
  const controller = new AbortController();
  const stopListening = onEndingSignals((name) => controller.abort(new Interruption(name)));
  try {
    return await work(controller.signal);
  } catch (error) {
    if (controller.signal.aborted) return controller.signal.reason as Interruption;
    throw error;
  } finally {
    stopListening();
  }
}

/** Ends this process the way a signal ended its work, so that whoever started it can tell. */
export function endBy(signal: NodeJS.Signals, command: { exitCode: number }): void {
  // As shells report it. Raising SIGSEGV or SIGABRT again would look like a crash of our own.
  command.exitCode = 128 + constants.signals[signal];
  if (process.platform === 'win32' || !['SIGINT', 'SIGTERM', 'SIGHUP'].includes(signal)) return;
  // The file lock's library listens for signals too, and any listener keeps the default action from happening.
  process.once('exit', () => process.removeAllListeners(signal).kill(process.pid, signal));
}
