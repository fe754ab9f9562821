import type { Readable, Writable } from 'node:stream';
import { countOf } from '../../scripts/core/words.ts';
import type { Catalog } from '../../scripts/model/types.generated.ts';
import { StdioTransport } from '../../scripts/runtime/stdio/transport.ts';
import { Directory } from './directory.ts';
import { Remembered } from './remembered.ts';
import { gatewayFor } from './server.ts';

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

interface ServeOptions {
  profile?: string[];
  /** Where the catalog is, if the enabled servers are to be saved for it. */
  rememberFor?: string;
  callTool?: boolean;
  envFile?: string;
  stdio: { stdin: Readable; stdout: Writable };
  log(message: string): void;
}

/** Serves a catalog on stdio. Resolves when the client has gone, or a signal came, and every connection is closed. */
export async function serveGateway(
  catalog: Catalog,
  { profile, rememberFor, callTool, envFile, stdio, log }: ServeOptions,
): Promise<void> {
  const directory = new Directory(catalog, profile);
  const remembered = rememberFor === undefined ? undefined : new Remembered(rememberFor);
  const client = new StdioTransport(stdio, { report: log });
  const { server, enabled } = gatewayFor(directory, { remembered, callTool, envFile, room: client.room, log });
  for (const id of remembered?.ids ?? []) {
    const offered = directory.find(id);
    if (offered) enabled.restore(offered);
    else log(`${id} was enabled earlier, but is not offered now.`);
  }

  const ended = new Promise<void>((resolve) => {
    server.onclose = resolve;
  });
  const close = (): Promise<void> => server.close();
  for (const signal of ENDING_SIGNALS) process.on(signal, close);
  // This is the handshake with `initialize`. Revision 2026-07-28 forbids a tool list that a tool call changes.
  await server.connect(client);
  log(`Offering ${countOf(directory.size, 'remote server')} on stdio.`);
  await ended;
  await server.close();
  for (const signal of ENDING_SIGNALS) process.off(signal, close);
}
