import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import { codeOf, messageOf, RosterError } from '../../../core/errors.ts';
import type { Catalog } from '../../../model/types.generated.ts';
import { apiRegistry } from '../api/registry.ts';
import type { SiteLocation } from '../site-data.ts';
import { siteFiles } from '../site-files.ts';
import { createApp } from './app.ts';

interface ServeOptions extends SiteLocation {
  host: string;
  /** 0 takes any free port. */
  port: number;
}

interface Serving {
  /** Where it listens, base path included. */
  url: string;
  warnings: string[];
  stop(): void;
}

/** Starts serving a catalog's site and registry API. */
export async function serve(catalog: Catalog, options: ServeOptions): Promise<Serving> {
  const { host, port, basePath } = options;
  const registry = apiRegistry(catalog);
  const app = createApp(
    siteFiles(catalog, options, { searches: true, sendsCors: true, hasRoutes: true }),
    registry,
    basePath,
  );
  const server = createAdaptorServer({ fetch: app.fetch, hostname: host }) as Server;
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    if (codeOf(error) === 'EADDRINUSE') {
      throw new RosterError(`port ${port} is in use`, 'choose another with --port, or take any free one with --port 0');
    }
    throw new RosterError(`cannot listen on ${host}, port ${port}: ${messageOf(error)}`, 'check --host and --port');
  }
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}${basePath}/`,
    warnings: registry.warnings,
    stop: () => server.close().closeAllConnections(),
  };
}
