import type { Writable } from 'node:stream';
import { messageOf } from '../../core/errors.ts';
import { stringifyExact } from '../../core/exact-json.ts';
import type { ToolGate } from '../../model/tool-gate.ts';
import { messagesIn } from '../../runtime/messages.ts';
import { sortOutput } from '../../runtime/process/server-output.ts';
import type { Command, Exit, RunningProcess } from '../../runtime/process/start.ts';
import { Outlet } from '../../runtime/stdio/outlet.ts';
import { StdioTransport } from '../../runtime/stdio/transport.ts';
import { ToolGuard } from '../../runtime/tool-guard.ts';
import { LAST_ANSWERS_MS } from './bridge.ts';
import { type LocalOptions, readAtClientsPace, withServer } from './local.ts';

/** Like `runOnStdio`, but each message is read and written again, so that a guard sees what the other side will. */
export async function runGuarded(launch: Command, gate: ToolGate, options: LocalOptions): Promise<Exit> {
  const { stdio, report, log } = options;
  const underWay = new Set<Promise<void>>();
  let serverInput: Writable;
  let toServer: Outlet;

  const onInputEnd = (): void => {
    const end = (): void => void serverInput.end();
    void Promise.all(underWay).then(end);
    setTimeout(end, LAST_ANSWERS_MS).unref();
  };
  const client = new StdioTransport(stdio, { verbatim: true, report, onInputEnd, room: () => toServer.room() });
  const guard = new ToolGuard(gate, {
    toServer: async (message) => toServer.writeLine(stringifyExact(message)),
    toClient: (message) => client.send(message),
    report,
  });
  const reportLoss = (error: unknown): void => report(`A message was not delivered: ${messageOf(error)}`);
  client.onmessage = (message) => {
    const passing = guard.fromClient(message).catch(reportLoss);
    underWay.add(passing);
    void passing.then(() => underWay.delete(passing));
  };
  const message = (line: string): void => {
    for (const each of messagesIn(line, { verbatim: true })) guard.fromServer(each).catch(reportLoss);
  };

  const work = async (server: RunningProcess): Promise<Exit> => {
    serverInput = server.child.stdin as Writable;
    toServer = new Outlet(serverInput);
    await client.start();
    return readAtClientsPace(server, stdio.stdout);
  };
  const pipes = ['pipe', 'pipe', options.hasSecrets ? 'pipe' : 'inherit'] as const;
  return withServer(launch, [...pipes], options, work, sortOutput({ message, log })).finally(() => client.close());
}
