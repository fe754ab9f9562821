import type { Server } from '@modelcontextprotocol/server';
import { Directory } from '../../../servers/catalog/directory.ts';
import { gatewayFor } from '../../../servers/catalog/server.ts';
import type { Catalog } from '../../model/types.generated.ts';

export interface GatewayOptions {
  /** Where the servers' inputs are looked up, on each request. The default is this process's environment. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Offers only this profile's servers. */
  profile?: string;
  /** Adds a tool that calls any enabled tool, for clients that ignore list changes. */
  callTool?: boolean;
}

/** The gateway as an SDK server for any transport. Closing it closes its connections to the servers behind it. */
export function createGateway(catalog: Catalog, { env, profile, callTool }: GatewayOptions = {}): Server {
  return gatewayFor(new Directory(catalog, profile === undefined ? undefined : [profile]), { env, callTool }).server;
}
