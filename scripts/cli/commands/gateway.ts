import { resolve } from 'node:path';
import { openGatewayCatalog } from '../../features/gateway/catalog.ts';
import { notice, warn } from '../../terminal/terminal.ts';
import type { CatalogOptions } from '../../workspace/catalog-source.ts';
import { catalogOption, type Define, examples, rootOption } from '../command.ts';

/** Time for a token refresh under way to be saved, after the client has gone. */
const LAST_WORK_MS = 2000;

interface Options extends CatalogOptions {
  profile?: string;
  remember?: boolean;
  callTool?: boolean;
  envFile?: string;
}

export const define: Define = (command) => {
  command
    .addOption(rootOption())
    .addOption(catalogOption())
    .option('--profile <name>', "offer only this profile's servers")
    .option('--remember', 'save the enabled servers, and start with them next time')
    .option('--call-tool', 'add a tool that calls any enabled tool, for clients that ignore list changes')
    .option('--env-file <file>', 'read inputs that the environment lacks from this file')
    .addHelpText(
      'after',
      examples(
        'gateway',
        'gateway --profile finance --remember --call-tool',
        'gateway --catalog https://mcp.example.com/catalog.json',
      ),
    )
    .action(async (options: Options) => {
      const { catalog, location, leftOut } = await openGatewayCatalog(options);
      for (const { file, line, column, message } of leftOut) warn(`${file}:${line}:${column}: ${message}`);
      if (leftOut.length > 0) notice('A server with an error is left out.');
      const { serveGateway } = await import('../../../servers/catalog/main.ts');
      await serveGateway(catalog, {
        profile: options.profile,
        rememberFor: options.remember ? location : undefined,
        callTool: options.callTool,
        envFile: options.envFile && resolve(options.envFile),
        log: notice,
      });
      // An authorization server that hangs must not keep the process alive.
      setTimeout(() => process.exit(), LAST_WORK_MS).unref();
    });
};
