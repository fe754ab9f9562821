import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeExit, type Exit, type RunningProcess } from '../../runtime/process/start.ts';
import { type Supervised, supervise } from '../../runtime/process/supervise.ts';
import type { PreparedServer } from './launch.ts';
import { Transcript } from './transcript.ts';

const GRACE_MS = 1000;

/** One start of a server, with what is needed to say why it failed. */
export class ServerProcess {
  readonly running: RunningProcess;
  readonly stdout: Readable;
  /** Its stderr, and for a server on HTTP its stdout too. */
  readonly log: Transcript;
  /** Set when it ended without being told to. */
  exit: Exit | undefined;
  readonly #supervised: Supervised;
  #isStopping = false;

  static async start(launch: PreparedServer): Promise<ServerProcess> {
    return new ServerProcess(await launch.start(), launch);
  }

  private constructor(running: RunningProcess, { secrets, serves }: PreparedServer) {
    this.running = running;
    this.log = new Transcript(secrets);
    this.stdout = running.child.stdout as Readable;
    void running.exited.then((exit) => {
      if (!this.#isStopping) this.exit = exit;
    });
    // On stdio, stdout carries the protocol, and the transport reads it.
    const stdout = serves ? this.log : undefined;
    this.#supervised = supervise(running, { stdout, stderr: this.log, graceMs: GRACE_MS });
  }

  get ended(): Promise<Exit> {
    return this.#supervised.ended;
  }

  /** Such as "the server exited with code 3". */
  get exitMessage(): string | undefined {
    return this.exit && `the server ${describeExit(this.exit)}`;
  }

  /** Gives a process that may be dying the time to do so. */
  async endsSoon(): Promise<void> {
    await Promise.race([this.ended, sleep(GRACE_MS)]);
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    await this.#supervised.stop();
  }
}
