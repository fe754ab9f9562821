import type { Readable, Writable } from 'node:stream';
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import { messageOf } from '../../core/errors.ts';
import { parseExact, stringifyExact } from '../../core/exact-json.ts';
import { formatBytes, REQUEST_BYTES } from '../../core/limits.ts';
import { type Envelope, envelopesIn, errorAnswer, INVALID_REQUEST } from '../envelope.ts';
import { type MessageOptions, toMessage } from '../messages.ts';
import { byMessageLine } from './message-lines.ts';
import { Outlet } from './outlet.ts';

interface StdioOptions extends MessageOptions {
  /** Takes a line about a message that was refused. */
  report(line: string): void;
  /** Called when stdin has ended, in place of closing, by one who still has answers to send. */
  onInputEnd?(): void;
  /** Resolves when whoever takes the client's messages can take more. */
  room?(): Promise<void>;
}

/**
 * Our side of a client's stdio. The SDK's own rounds large numbers, closes over one large message, ignores a malformed
 * request, and buffers without limit.
 */
export class StdioTransport implements Transport {
  onmessage: Transport['onmessage'];
  onclose: Transport['onclose'];
  /** Resolves once the client has read enough for more to be sent. */
  readonly room: () => Promise<void>;
  readonly #stdin: Readable;
  readonly #stdout: Writable;
  readonly #outlet: Outlet;
  readonly #options: StdioOptions;
  #isClosed = false;

  constructor({ stdin, stdout }: { stdin: Readable; stdout: Writable }, options: StdioOptions) {
    this.#stdin = stdin;
    this.#stdout = stdout;
    this.#outlet = new Outlet(stdout);
    this.#options = options;
    this.room = this.#outlet.room;
  }

  async start(): Promise<void> {
    this.#stdout.on('error', () => this.close());
    // Reading fails when stdin breaks or is closed by us, and either is the end of it.
    void this.#readAll()
      .catch(() => {})
      .then(this.#options.onInputEnd ?? (() => this.close()));
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (!this.#isClosed) this.#outlet.writeLine(this.#serialize(message));
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#stdin.destroy();
    this.onclose?.();
  }

  async #readAll(): Promise<void> {
    const tooLarge = `it is larger than the limit of ${formatBytes(REQUEST_BYTES)}`;
    const lines = byMessageLine(REQUEST_BYTES, {
      line: (text) => this.#read(text.trim()),
      tooLong: (envelopes) => this.#refuse(envelopes, tooLarge),
    });
    for await (const text of this.#stdin.setEncoding('utf8')) {
      lines.add(text);
      await this.room();
      await this.#options.room?.();
    }
    lines.end();
  }

  #read(text: string): void {
    let message: JSONRPCMessage;
    try {
      message = toMessage(parseExact(text), this.#options);
    } catch {
      this.#refuse(envelopesIn(text), 'it is not one well-formed JSON-RPC message');
      return;
    }
    this.onmessage?.(message);
  }

  #refuse(envelopes: Envelope[], reason: string): void {
    this.#options.report(`A message from the client was refused: ${reason}`);
    for (const { id, isRequest } of envelopes) {
      if (isRequest) void this.send(errorAnswer(id, `the request was not sent: ${reason}`, INVALID_REQUEST));
      else this.onmessage?.(errorAnswer(id, `the client's answer was refused: ${reason}`));
    }
  }

  #serialize(message: JSONRPCMessage): string {
    try {
      return stringifyExact(message);
    } catch (error) {
      // It is nested too deeply for the stack.
      if ('method' in message || message.id === undefined) throw error;
      return stringifyExact(errorAnswer(message.id, `the answer cannot be passed on: ${messageOf(error)}`));
    }
  }
}
