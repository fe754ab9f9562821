import { type ChildProcess, execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import treeKill from 'tree-kill';

const POLL_MS = 25;
const KILL_WAIT_MS = 1000;

const unstopped = new Set<ProcessTree>();
// The last resort, for an exit that nobody planned.
process.on('exit', () => {
  for (const tree of unstopped) tree.signal('SIGKILL');
});

/** A child that leads its own process group, with everything it has started. */
export class ProcessTree {
  readonly #child: ChildProcess;
  readonly #groups: Set<number>;

  constructor(child: ChildProcess) {
    this.#child = child;
    this.#groups = new Set([child.pid as number]);
    unstopped.add(this);
  }

  signal(signal: NodeJS.Signals): void {
    if (process.platform === 'win32') void this.#killOnWindows();
    else this.#signalGroups(signal);
  }

  async stop(graceMs: number): Promise<void> {
    if (process.platform === 'win32') await this.#killOnWindows();
    else if (this.#signalGroups(0)) {
      const hasEnded = await this.#end('SIGTERM', graceMs);
      if (!hasEnded) await this.#end('SIGKILL', KILL_WAIT_MS);
    }
    this.#groups.clear();
    unstopped.delete(this);
  }

  /** Whether everything ended in time. */
  async #end(signal: NodeJS.Signals, waitMs: number): Promise<boolean> {
    await this.#adoptDetached();
    const deadline = performance.now() + waitMs;
    let isAlive = this.#signalGroups(signal);
    while (isAlive && performance.now() < deadline) {
      await sleep(POLL_MS);
      isAlive = this.#signalGroups(0);
    }
    return !isAlive;
  }

  /** Whether any group still has a member. An empty one is forgotten, as its id may be given out again. */
  #signalGroups(signal: NodeJS.Signals | 0): boolean {
    for (const group of this.#groups) {
      try {
        process.kill(-group, signal);
      } catch {
        this.#groups.delete(group);
      }
    }
    return this.#groups.size > 0;
  }

  /** Finds descendants that made groups of their own, as browsers do. Without `ps`, those are out of reach. */
  async #adoptDetached(): Promise<void> {
    const listing = await promisify(execFile)('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid=']).catch(() => {});
    const processes = [...(listing?.stdout ?? '').matchAll(/(\d+) +(\d+) +(\d+)/g)].map(([, pid, parent, group]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
    }));
    const members = new Set(processes.filter(({ group }) => this.#groups.has(group)));
    for (const member of members) {
      this.#groups.add(member.group);
      for (const other of processes) if (other.parent === member.pid) members.add(other);
    }
  }

  #killOnWindows(): Promise<void> {
    const { pid, exitCode, signalCode } = this.#child;
    if (pid === undefined || exitCode !== null || signalCode !== null) return Promise.resolve();
    return new Promise((resolve) => treeKill(pid, () => resolve()));
  }
}
