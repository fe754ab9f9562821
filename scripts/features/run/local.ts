import type { IOType } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { RosterError } from '../../core/errors.ts';
import { onEndingSignals } from '../../runtime/process/interruption.ts';
import { byLine } from '../../runtime/process/lines.ts';
import { requireFreeEndpoint, waitUntilListening } from '../../runtime/process/local-http.ts';
import { sortOutput } from '../../runtime/process/server-output.ts';
import {
  type Command,
  describeExit,
  type Exit,
  type RunningProcess,
  startProcess,
} from '../../runtime/process/start.ts';
import { type OutputReader, supervise } from '../../runtime/process/supervise.ts';
import type { Prepared } from '../../runtime/setup/prepare.ts';
import { Outlet } from '../../runtime/stdio/outlet.ts';
import type { BridgeOptions } from './bridge.ts';

const EXIT_WAIT_MS = 1000;

export interface LocalOptions extends BridgeOptions {
  /** Takes a line of the server's log. */
  log(line: string): void;
  /** Whether its log has to go through `log`. Otherwise the server writes to our stderr itself. */
  hasSecrets: boolean;
}

/** Does `work` while a server runs, with our signals passed on to it. Nothing of the server outlives the work. */
export async function withServer(
  launch: Command,
  streams: IOType[],
  { stdio, signal, log }: Pick<LocalOptions, 'stdio' | 'signal' | 'log'>,
  work: (server: RunningProcess) => Promise<Exit>,
  stdout: OutputReader = byLine(log),
): Promise<Exit> {
  signal.throwIfAborted();
  const server = await startOn(stdio, launch, streams);
  const supervised = supervise(server, { stdout, stderr: byLine(log) });
  const stopPassing = onEndingSignals(server.signal);
  try {
    return await work(server);
  } finally {
    await supervised.stop();
    stopPassing();
  }
}

/** Only this process's own streams can be inherited. Any others that `main` was given are piped. */
async function startOn(stdio: LocalOptions['stdio'], launch: Command, streams: IOType[]): Promise<RunningProcess> {
  if (stdio.stdout === process.stdout) return startProcess(launch, streams);
  const piped = streams.map((stream) => (stream === 'inherit' ? 'pipe' : stream));
  const server = await startProcess(launch, piped);
  // A server may end without reading.
  if (streams[0] === 'inherit') stdio.stdin.pipe(server.child.stdin as Writable).on('error', () => {});
  return server;
}

/** Gives the process our own stdin, and passes on the messages among its output, until it ends. */
export function runOnStdio(launch: Command, options: Omit<LocalOptions, 'startupTimeout'>): Promise<Exit> {
  const streams: IOType[] = ['inherit', 'pipe', options.hasSecrets ? 'pipe' : 'inherit'];
  const client = new Outlet(options.stdio.stdout);
  const output = sortOutput({ message: (line) => client.writeLine(line), log: options.log });
  return withServer(launch, streams, options, (server) => readAtClientsPace(server, options.stdio.stdout), output);
}

/** Holds a server's output back while the client has too much left to read, until the server ends. */
export function readAtClientsPace(server: RunningProcess, toClient: Writable): Promise<Exit> {
  const client = new Outlet(toClient);
  const stdout = server.child.stdout as Readable;
  let hasExited = false;
  stdout.on('data', () => {
    if (hasExited || !client.isFull) return;
    stdout.pause();
    void client.room().then(() => stdout.resume());
  });
  // The server learns that the client has gone as it would without us.
  toClient.once('error', () => stdout.destroy());
  return server.exited.finally(() => {
    // What is left fits in a pipe, and has to be read before the pipe is closed.
    hasExited = true;
    stdout.resume();
  });
}

/** Starts a process that serves HTTP, and bridges it to stdio until it or the client goes. */
export async function runOnHttp(
  launch: Command,
  serves: NonNullable<Prepared['serves']>,
  options: LocalOptions,
): Promise<Exit> {
  const { report, startupTimeout } = options;
  const { bridge } = await import('./bridge.ts');
  await requireFreeEndpoint(serves.url);
  let failure: string | undefined;
  const ended = await withServer(launch, ['ignore', 'pipe', 'pipe'], options, async (server) => {
    const gone = new AbortController();
    const late = new AbortController();
    void server.exited.then(() => gone.abort());
    const signal = AbortSignal.any([options.signal, gone.signal]);
    const waited = `nothing listened on ${new URL(serves.url).host} within ${startupTimeout} seconds`;
    const giveUp = (): void => late.abort(new RosterError(waited, 'check "endpoint", or raise "startup_timeout"'));
    setTimeout(giveUp, startupTimeout * 1000).unref();

    let hasListened = false;
    try {
      await waitUntilListening(serves.url, server, AbortSignal.any([signal, late.signal]));
      hasListened = true;
      const target = { transport: serves.transport, url: [serves.url] };
      await bridge(target, { auth: { type: 'none' } }, { ...options, signal });
      return { code: 0, signal: null };
    } catch (error) {
      // The connection breaks a moment before the exit is known, and a signal takes a moment to work.
      const exit = await Promise.race([server.exited, sleep(EXIT_WAIT_MS, undefined, { ref: false })]);
      if (!exit) throw error;
      if (options.signal.aborted || (exit.code === 0 && hasListened)) return exit;
      failure = `error: the server ${describeExit(exit)}${hasListened ? '' : ' before it listened'}`;
      return exit.code === 0 ? { code: 1, signal: null } : exit;
    }
  });
  // Only now has all of its own log been read.
  if (failure) report(failure);
  return ended;
}
