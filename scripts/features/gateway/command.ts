import { resolve } from 'node:path';
import type { Terminal } from '../../terminal/terminal.ts';
import type { CatalogOptions } from '../../workspace/catalog-source.ts';
import { openGatewayCatalog } from './catalog.ts';

/** Time for a token refresh under way to be saved, after the client has gone. */
const LAST_WORK_MS = 2000;

export interface GatewayOptions extends CatalogOptions {
  profile?: string[];
  remember?: boolean;
  callTool?: boolean;
  envFile?: string;
}

export async function gatewayCommand(options: GatewayOptions, terminal: Terminal): Promise<void> {
  const { catalog, location, leftOut } = await openGatewayCatalog(options, terminal.notice);
  for (const { file, line, column, message } of leftOut) terminal.warn(`${file}:${line}:${column}: ${message}`);
  if (leftOut.length > 0) terminal.notice('A server with an error is left out.');
  const { serveGateway } = await import('../../../servers/catalog/main.ts');
  await serveGateway(catalog, {
    profile: options.profile,
    rememberFor: options.remember ? location : undefined,
    callTool: options.callTool,
    envFile: options.envFile && resolve(options.envFile),
    stdio: terminal,
    log: terminal.notice,
  });
  // An authorization server that hangs must not keep the process alive.
  terminal.exitWithin(LAST_WORK_MS);
}
