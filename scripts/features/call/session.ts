import type { Client, Transport } from '@modelcontextprotocol/client';
import { messageOf, RosterError } from '../../core/errors.ts';
import { connectClient } from '../../runtime/connect.ts';
import { lateError } from '../../runtime/failures.ts';
import { listTools } from '../../runtime/list-tools.ts';
import { ChildTransport } from '../../runtime/process/child-transport.ts';
import { byLine } from '../../runtime/process/lines.ts';
import { requireFreeEndpoint, waitUntilListening } from '../../runtime/process/local-http.ts';
import { describeExit, type Exit, type RunningProcess, startProcess } from '../../runtime/process/start.ts';
import { type Supervised, supervise } from '../../runtime/process/supervise.ts';
import { RemoteError } from '../../runtime/remote/errors.ts';
import { type SignInHook, signIn } from '../../runtime/remote/oauth/authorize.ts';
import { routeTo } from '../../runtime/remote/route.ts';
import { remoteTransport } from '../../runtime/remote/transport.ts';
import type { Prepared } from '../../runtime/setup/prepare.ts';
import type { Startup } from '../../runtime/startup.ts';

const KEPT_LINES = 20;

export interface SessionOptions {
  signal: AbortSignal;
  /** Takes progress and the server's log, masked. */
  log(line: string): void;
  signIn?: SignInHook;
}

/** A server that has been started or contacted for our own requests, and all that has to be stopped with it. */
export class Session {
  readonly #startup: Startup;
  readonly #options: SessionOptions;
  readonly #lastLines: string[] = [];
  #client: Client | undefined;
  #process: Supervised | undefined;
  /** Set when the process has ended by itself. */
  #exit: Exit | undefined;
  #isClosed = false;

  constructor(startup: Startup, options: SessionOptions) {
    this.#startup = startup;
    this.#options = options;
  }

  async open(): Promise<void> {
    const { signal } = this.#options;
    try {
      this.#startup.requireInputs();
      const open = await this.#opener();
      this.#client = await this.#signedIn(() => connectClient(open, { timeout: this.#startupMs, signal }));
    } catch (error) {
      const failure = this.#explain(error);
      await this.close();
      throw failure;
    }
  }

  async request<T>(send: (client: Client) => Promise<T>): Promise<T> {
    const client = this.#client;
    if (!client || this.#isClosed) throw new RosterError(`the connection to ${this.#startup.server.id} is closed`);
    return this.#signedIn(() => send(client)).catch((error) => Promise.reject(this.#explain(error)));
  }

  /** Throws unless the gate admits the tool as the server lists it now. */
  async requireAdmitted(name: string, signal?: AbortSignal): Promise<void> {
    const { gate, server } = this.#startup;
    if (gate.blocks(name)) throw new RosterError(`${name} of ${server.id} is blocked, so it is not called`);
    if (!gate.lockedSource) return;
    const { items } = await this.request((client) => listTools(client, { signal, timeout: this.#startupMs }));
    const tool = items.find((listed) => listed.name === name);
    const drift = tool ? gate.driftOf(tool) : 'the server does not list it';
    if (drift) throw new RosterError(`${name} is not called, because ${drift}`, gate.advice);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#client?.close();
    await this.#process?.stop();
  }

  get #startupMs(): number {
    return this.#startup.server.startup_timeout * 1000;
  }

  async #opener(): Promise<() => Transport | Promise<Transport>> {
    const { server, source, inputs } = this.#startup;
    const startupMs = this.#startupMs;
    if (source.type === 'remote') {
      const { plan, options } = routeTo(server, source, () => inputs.values);
      return () => remoteTransport(plan, { ...options, startupMs });
    }
    const launch = await this.#startup.prepare(source, { signal: this.#options.signal, report: this.#log });
    if (!launch.serves) return () => this.#startOnStdio(launch);
    const { transport, url } = launch.serves;
    await this.#startOnHttp(launch, url);
    return () => remoteTransport({ transport, url: [url] }, { auth: { type: 'none' }, startupMs });
  }

  async #startOnStdio(launch: Prepared): Promise<Transport> {
    const running = await startProcess(launch);
    const transport = new ChildTransport(running, this.#log);
    this.#watch(running, transport.supervised);
    return transport;
  }

  async #startOnHttp(launch: Prepared, url: string): Promise<void> {
    await requireFreeEndpoint(url);
    const running = await startProcess(launch, ['ignore', 'pipe', 'pipe']);
    this.#watch(running, supervise(running, { stdout: byLine(this.#log), stderr: byLine(this.#log) }));
    const late = AbortSignal.timeout(this.#startupMs);
    await waitUntilListening(url, running, AbortSignal.any([this.#options.signal, late])).catch((error) => {
      throw late.aborted ? lateError(this.#startupMs) : error;
    });
  }

  #watch(running: RunningProcess, supervised: Supervised): void {
    this.#process = supervised;
    this.#exit = undefined;
    void running.exited.then((exit) => {
      // A signal is most likely ours, sent after a failure that says more.
      if (!this.#isClosed && exit.signal !== 'SIGTERM') this.#exit = exit;
    });
  }

  /** A request that was refused for want of a sign-in has not run, so it is safe to send again. */
  async #signedIn<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      const { signIn: show, signal } = this.#options;
      if (!(error instanceof RemoteError && error.beginSignIn && show)) throw error;
      await signIn(error.beginSignIn, show, signal);
      return work();
    }
  }

  readonly #log = (line: string): void => {
    const masked = this.#startup.mask(line);
    if (this.#lastLines.push(masked) > KEPT_LINES) this.#lastLines.shift();
    this.#options.log(masked);
  };

  #explain(error: unknown): unknown {
    if (this.#options.signal.aborted) return this.#options.signal.reason;
    const { server, mask } = this.#startup;
    if (this.#exit)
      return new RosterError([`${server.id} ${describeExit(this.#exit)}`, ...this.#lastLines].join('\n  '));
    if (!(error instanceof RosterError)) return new RosterError(`${server.id}: ${mask(messageOf(error))}`);
    error.message = mask(error.message);
    return error;
  }
}
