import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import { parseExact, stringifyExact } from '../../core/exact-json.ts';
import { envelopesIn, errorAnswer } from '../envelope.ts';
import { toMessage } from '../messages.ts';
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
    let messages: JSONRPCMessage[];
    try {
      messages = [toMessage(parseExact(line))];
    } catch {
      const answers = envelopesIn(line).filter(({ isRequest }) => !isRequest);
      messages = answers.map(({ id }) => errorAnswer(id, "the server's answer is not well formed"));
    }
    for (const message of messages) this.onmessage?.(message);
  }
}
