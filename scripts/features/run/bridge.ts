import { PassThrough } from 'node:stream';
import {
  type JSONRPCMessage,
  PROTOCOL_VERSION_META_KEY,
  ProtocolErrorCode,
  type RequestId,
  type Transport,
} from '@modelcontextprotocol/client';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { messageOf, RosterError } from '../../core/errors.ts';
import { valueAt } from '../../core/json.ts';
import type { Io } from '../../terminal/terminal.ts';
import { BridgeUpstream } from './upstream.ts';

const LAST_ANSWERS_MS = 10_000;

export interface BridgeOptions {
  /** Where the client is. */
  stdio: Pick<Io, 'stdin' | 'stdout'>;
  signal: AbortSignal;
  report(line: string): void;
}

/**
 * Passes messages both ways between our stdio and a server on HTTP, untouched, so that the two agree on the protocol
 * themselves. Resolves when stdin has ended; rejects when the server cannot be used, or with the signal's reason.
 */
export async function bridge(open: () => Transport, { stdio, signal, report }: BridgeOptions): Promise<void> {
  // The SDK drops answers once its input ends, so it is not shown the end of ours.
  const input = stdio.stdin.pipe(new PassThrough(), { end: false });
  const client = new StdioServerTransport(input, stdio.stdout);
  /** Each request that awaits its answer, with what cancels it if that is done by ending its stream. */
  const pending = new Map<RequestId, AbortController | undefined>();
  let inputEnded = false;
  let finish: (error?: unknown) => void = () => {};
  const finished = new Promise<void>((resolve, reject) => {
    finish = (error) => (error === undefined ? resolve() : reject(error));
  });
  const finishIfIdle = (): void => {
    if (inputEnded && pending.size === 0) finish();
  };
  const forget = (id: RequestId | undefined): void => {
    if (id !== undefined) pending.delete(id);
    finishIfIdle();
  };
  const toClient = (message: JSONRPCMessage): void => {
    client.send(message).catch(() => {});
    if (!('method' in message)) forget(message.id);
  };
  const refuse = (id: RequestId, error: unknown): void =>
    toClient({ jsonrpc: '2.0', id, error: { code: ProtocolErrorCode.InternalError, message: messageOf(error) } });
  const fail = (error: unknown): void => {
    finish(error);
    for (const id of pending.keys()) refuse(id, error);
  };

  const upstream = new BridgeUpstream(open, {
    message: toClient,
    closed: () => fail(new RosterError('the server closed the connection')),
  });
  upstream.started.catch(fail);

  client.onmessage = (message) => {
    const method = 'method' in message ? message.method : undefined;
    const id = method !== undefined && 'id' in message ? message.id : undefined;
    if (method === 'notifications/cancelled') {
      const cancelled = valueAt(message, ['params', 'requestId']) as RequestId;
      const stream = pending.get(cancelled);
      forget(cancelled);
      if (stream) return stream.abort();
    }
    // From 2026-07-28 on, each request names its revision, and HTTP has no notification for cancelling it.
    const stream = valueAt(message, ['params', '_meta', PROTOCOL_VERSION_META_KEY]) ? new AbortController() : undefined;
    if (id !== undefined) pending.set(id, stream);
    upstream.send(message, stream?.signal).catch((error: unknown) => {
      if (method === 'initialize') fail(error);
      else if (id === undefined) report(`A message was not delivered: ${messageOf(error)}`);
      else if (pending.has(id)) refuse(id, error);
    });
  };
  client.onerror = (error) => report(`Cannot read a message from the client: ${messageOf(error).split('\n')[0]}`);
  client.onclose = () => finish();
  stdio.stdin.once('end', () =>
    // What was read before the end is still on its way through `input`.
    setImmediate(() => {
      inputEnded = true;
      finishIfIdle();
      setTimeout(() => fail(new RosterError('stdin ended, and the server did not answer')), LAST_ANSWERS_MS).unref();
    }),
  );
  signal.addEventListener('abort', () => finish(signal.reason));
  if (signal.aborted) finish(signal.reason);

  try {
    await Promise.all([finished, client.start()]);
  } finally {
    stdio.stdin.destroy();
    await upstream.close();
  }
}
