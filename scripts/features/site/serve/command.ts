import { UsageError } from '../../../core/errors.ts';
import { isLoopback } from '../../../core/network.ts';
import { countOf } from '../../../core/words.ts';
import type { Terminal } from '../../../terminal/terminal.ts';
import { type CatalogOptions, openCatalog } from '../../../workspace/catalog-source.ts';
import { type LocationOptions, locationOf } from '../location.ts';
import { serve } from './listen.ts';

export interface ServeOptions extends CatalogOptions, LocationOptions {
  port: number;
  host: string;
}

export async function serveCommand(options: ServeOptions, terminal: Terminal): Promise<void> {
  const { host, port } = options;
  // Node would take this to mean every interface.
  if (host === '') throw new UsageError('--host is empty', 'leave it out to listen on 127.0.0.1');
  const location = locationOf(options);
  const { catalog } = await openCatalog(options);
  const { url, warnings, stop } = await serve(catalog, { host, port, ...location });
  terminal.onStop(['SIGINT', 'SIGTERM'], stop);
  for (const warning of warnings) terminal.warn(warning);
  if (!isLoopback(url)) terminal.warn('there is no sign-in: anyone who can reach this address can read the registry');
  terminal.print(`Serving ${countOf(catalog.servers.length, 'server')} at ${url}\n`);
}
