import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeExit, type Exit, type RunningProcess } from '../../runtime/process/start.ts';
import { watchOver } from '../../runtime/process/watchdog.ts';
import type { PreparedServer } from './launch.ts';
import { Transcript } from './transcript.ts';

const DRAIN_MS = 1000;
const GRACE_MS = 1000;

/** One start of a server, with what is needed to say why it failed. */
export class ServerProcess {
  readonly running: RunningProcess;
  readonly stdout: Readable;
  /** Its stderr, and for a server on HTTP its stdout too. */
  readonly log: Transcript;
  /** Resolves once it is gone, descendants included, and all its output is read. */
  readonly ended: Promise<void>;
  /** Set when it ended without being told to. */
  exit: Exit | undefined;
  #isStopping = false;

  static async start(launch: PreparedServer): Promise<ServerProcess> {
    return new ServerProcess(await launch.start(), launch);
  }

  private constructor(running: RunningProcess, { secrets, serves }: PreparedServer) {
    this.running = running;
    this.log = new Transcript(secrets);
    this.stdout = (running.child.stdout as Readable).setEncoding('utf8');
    const streams = [(running.child.stderr as Readable).setEncoding('utf8'), this.stdout];
    for (const stream of serves ? streams : streams.slice(0, 1)) stream.on('data', (text) => this.log.add(text));
    const drained = Promise.allSettled(streams.map((stream) => finished(stream)));
    const stopWatching = watchOver(running);
    this.ended = running.exited.then(async (exit) => {
      if (!this.#isStopping) this.exit = exit;
      await running.stop(GRACE_MS);
      stopWatching();
      // A daemon that it started may hold the pipes for good.
      await Promise.race([drained, sleep(DRAIN_MS, undefined, { ref: false })]);
      for (const stream of [running.child.stdin, ...streams]) stream?.destroy();
    });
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
    await this.running.stop(GRACE_MS);
    await this.ended;
  }
}
