import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import { messageOf, RosterError } from '../../core/errors.ts';
import type { ToolGate } from '../../model/tool-gate.ts';
import { errorAnswer } from '../../runtime/envelope.ts';
import type { RemoteTarget } from '../../runtime/remote/endpoint.ts';
import { type RemoteOptions, remoteTransport } from '../../runtime/remote/transport.ts';
import { StdioTransport } from '../../runtime/stdio/transport.ts';
import { ToolGuard } from '../../runtime/tool-guard.ts';
import type { Io } from '../../terminal/terminal.ts';

export const LAST_ANSWERS_MS = 10_000;

export interface BridgeOptions {
  /** Where the client is. */
  stdio: Pick<Io, 'stdin' | 'stdout'>;
  signal: AbortSignal;
  report(line: string): void;
  /** Seconds for a server to start listening, and to answer the handshake. */
  startupTimeout: number;
  /** Absent when every tool may pass. */
  gate?: ToolGate;
}

/**
 * Passes messages both ways between our stdio and a server on HTTP, untouched but for a gate, so that the two agree on
 * the protocol themselves. Resolves when stdin has ended; rejects when the server cannot be used, or with the signal's reason.
 */
export async function bridge(
  target: RemoteTarget,
  options: RemoteOptions,
  { stdio, signal, report, startupTimeout, gate }: BridgeOptions,
): Promise<void> {
  /** The client's messages that are still on their way, or await an answer. */
  const pending = new Set<JSONRPCMessage>();
  let inputEnded = false;
  let finish: (error?: unknown) => void = () => {};
  const finished = new Promise<void>((resolve, reject) => {
    finish = (error) => (error === undefined ? resolve() : reject(error));
  });
  const finishIfIdle = (): void => {
    if (inputEnded && pending.size === 0) finish();
  };
  const reportLoss = (error: unknown): void => report(`A message was not delivered: ${messageOf(error)}`);
  const refuse = (message: JSONRPCMessage, error: unknown): void => {
    if (!pending.delete(message)) return;
    if ('method' in message && 'id' in message) void client.send(errorAnswer(message.id, messageOf(error)));
    else reportLoss(error);
  };
  const fail = (error: unknown): void => {
    finish(error);
    for (const message of pending) refuse(message, error);
  };

  const onInputEnd = (): void => {
    inputEnded = true;
    finishIfIdle();
    setTimeout(() => fail(new RosterError('stdin ended, and the server did not answer')), LAST_ANSWERS_MS).unref();
  };
  const client = new StdioTransport(stdio, { verbatim: true, report, onInputEnd });
  const server = remoteTransport(target, {
    ...options,
    verbatim: true,
    room: client.room,
    startupMs: startupTimeout * 1000,
    watcher: {
      interrupted: (error) => report(`Notifications from the server have stopped: ${messageOf(error)}. Trying again.`),
      restored: () => report('Connected to the server again. Notifications may have been missed.'),
    },
  });

  const toServer = (message: JSONRPCMessage): Promise<void> => server.send(message);
  const toClient = (message: JSONRPCMessage): Promise<void> => client.send(message);
  const guard = gate && new ToolGuard(gate, { toServer, toClient, report });

  client.onmessage = async (message) => {
    pending.add(message);
    await (guard?.fromClient(message) ?? toServer(message)).catch((error: unknown) => {
      if ('method' in message && message.method === 'initialize') fail(error);
      else refuse(message, error);
    });
    pending.delete(message);
    finishIfIdle();
  };
  client.onclose = () => finish();
  server.onmessage = (message) => (guard?.fromServer(message) ?? toClient(message)).catch(reportLoss);
  server.onerror = reportLoss;
  server.onclose = () => fail(new RosterError('the server ended the session, and refuses a new one like it'));
  signal.addEventListener('abort', () => finish(signal.reason));
  if (signal.aborted) finish(signal.reason);

  server.start().catch(fail);
  try {
    await Promise.all([finished, client.start()]);
  } finally {
    pending.clear();
    await client.close();
    await server.close();
  }
}
