import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import { stringifyExact } from '../../core/exact-json.ts';
import { messagesIn } from '../messages.ts';
import { byLine } from './lines.ts';
import { sortOutput } from './server-output.ts';
import type { RunningProcess } from './start.ts';
import { type Supervised, supervise } from './supervise.ts';

/** A client's transport to a server on stdio. The SDK's own rounds large numbers, and stops only the first process. */
export class ChildTransport implements Transport {
  onmessage: Transport['onmessage'];
  onclose: Transport['onclose'];
  readonly supervised: Supervised;
  readonly #running: RunningProcess;

  constructor(running: RunningProcess, log: (line: string) => void) {
    this.#running = running;
    const stdout = sortOutput({ message: (line) => this.#receive(line), log });
    this.supervised = supervise(running, { stdout, stderr: byLine(log) });
  }

  async start(): Promise<void> {
    void this.supervised.ended.then(() => this.onclose?.());
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#running.child.stdin?.write(`${stringifyExact(message)}\n`);
  }

  async close(): Promise<void> {
    await this.supervised.stop();
  }

  #receive(line: string): void {
    for (const message of messagesIn(line)) this.onmessage?.(message);
  }
}
