import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { RosterError } from '../../core/errors.ts';
import { onEndingSignals } from '../interruption.ts';
import { readLines } from '../lines.ts';
import { requireFreeEndpoint, waitUntilListening } from '../local-http.ts';
import type { Prepared } from '../prepare.ts';
import { type Command, describeExit, type Exit, startProcess } from '../process.ts';

const EXIT_WAIT_MS = 1000;

export interface LocalOptions {
  signal: AbortSignal;
  /** Takes a line of the server's log. */
  log(line: string): void;
  report(line: string): void;
  /** Whether its log has to go through `log`. Otherwise the server writes to our stderr itself. */
  hasSecrets: boolean;
  /** Seconds for an HTTP server to start listening. */
  startupTimeout: number;
}

/** Gives the process our own stdin and stdout, and passes signals on until it ends. */
export async function runOnStdio(launch: Command, { log, hasSecrets, signal }: LocalOptions): Promise<Exit> {
  signal.throwIfAborted();
  const server = await startProcess(launch, ['inherit', 'inherit', hasSecrets ? 'pipe' : 'inherit']);
  const drain = server.child.stderr && readLines(server.child.stderr, log);
  const stopPassing = onEndingSignals(server.signal);
  const exit = await server.exited;
  await server.stop();
  await drain?.();
  stopPassing();
  return exit;
}

/** Starts a process that serves HTTP, and bridges it to stdio until it or the client goes. */
export async function runOnHttp(
  launch: Command,
  serves: NonNullable<Prepared['serves']>,
  options: LocalOptions,
): Promise<Exit> {
  const [{ bridge }, { remoteTransport }] = await Promise.all([
    import('./bridge.ts'),
    import('../remote/transport.ts'),
  ]);
  await requireFreeEndpoint(serves.url);
  const server = await startProcess(launch, ['ignore', 'pipe', 'pipe']);
  const drains = [server.child.stdout, server.child.stderr].map((stream) => readLines(stream as Readable, options.log));
  const stopPassing = onEndingSignals(server.signal);
  const gone = new AbortController();
  void server.exited.then(() => gone.abort());
  const signal = AbortSignal.any([options.signal, gone.signal]);
  const late = new AbortController();
  const waited = `nothing listened on ${new URL(serves.url).host} within ${options.startupTimeout} seconds`;
  const timer = setTimeout(
    () => late.abort(new RosterError(waited, 'check "endpoint", or raise "startup_timeout"')),
    options.startupTimeout * 1000,
  );

  let stage = ' before it listened';
  try {
    await waitUntilListening(serves.url, server, AbortSignal.any([signal, late.signal]));
    stage = '';
    const target = { transport: serves.transport, url: [serves.url] };
    await bridge(() => remoteTransport(target, { auth: { type: 'none' } }), { signal, report: options.report });
    return { code: 0, signal: null };
  } catch (error) {
    // The connection breaks a moment before the exit is known, and a signal takes a moment to work.
    const exit = await Promise.race([server.exited, sleep(EXIT_WAIT_MS, undefined, { ref: false })]);
    if (!exit) throw error;
    if (options.signal.aborted) return exit;
    const ended = `the server ${describeExit(exit)}${stage}`;
    if (exit.code === 0 && stage !== '') throw new RosterError(ended);
    options.report(`error: ${ended}`);
    return exit;
  } finally {
    clearTimeout(timer);
    await server.stop();
    await Promise.all(drains.map((drain) => drain()));
    stopPassing();
  }
}
