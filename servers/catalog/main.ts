import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { countOf } from '../../scripts/core/words.ts';
import type { Catalog } from '../../scripts/model/types.generated.ts';
import { Directory } from './directory.ts';
import { Remembered } from './remembered.ts';
import { createGateway } from './server.ts';

interface ServeOptions {
  profile?: string;
  /** Where the catalog is, if the enabled servers are to be saved for it. */
  rememberFor?: string;
  callTool?: boolean;
  envFile?: string;
  log(message: string): void;
}

/** Serves a catalog on stdio. Resolves when the client has gone, or a signal came, and every connection is closed. */
export async function serveGateway(
  catalog: Catalog,
  { profile, rememberFor, callTool, envFile, log }: ServeOptions,
): Promise<void> {
  const directory = new Directory(catalog, profile);
  const remembered = rememberFor === undefined ? undefined : new Remembered(rememberFor);
  const { server, enabled } = createGateway(directory, { remembered, callTool, envFile });
  for (const id of remembered?.ids ?? []) {
    const offered = directory.find(id);
    if (offered) enabled.restore(offered);
    else log(`${id} was enabled earlier, but is not offered now.`);
  }

  const ended = new Promise<void>((resolve) => {
    server.onclose = resolve;
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => server.close());
  // This is the handshake with `initialize`. Revision 2026-07-28 forbids a tool list that a tool call changes.
  await server.connect(new StdioServerTransport());
  log(`Offering ${countOf(directory.size, 'remote server')} on stdio.`);
  await ended;
  await enabled.close();
}
