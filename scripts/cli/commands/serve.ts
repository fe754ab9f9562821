import { UsageError } from '../../core/errors.ts';
import { isLoopback } from '../../core/network.ts';
import { countOf } from '../../core/suggest.ts';
import { serve } from '../../features/site/serve/listen.ts';
import { print, warn } from '../../terminal/terminal.ts';
import { type CatalogOptions, openCatalog } from '../../workspace/catalog-source.ts';
import { catalogOption, type Define, examples, rootOption, wholeNumber } from '../command.ts';
import { basePathOption, type LocationOptions, locationOf, urlOption } from '../site-options.ts';

interface Options extends CatalogOptions, LocationOptions {
  port: number;
  host: string;
}

export const define: Define = (command) => {
  command
    .option('--port <number>', 'the port to listen on, or 0 for any free one', wholeNumber(0, 65535), 8080)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .addOption(basePathOption())
    .addOption(urlOption())
    .addOption(rootOption())
    .addOption(catalogOption())
    .addHelpText('after', examples('serve', 'serve --catalog catalog.json --port 9000 --base-path /mcp'))
    .action(async (options: Options) => {
      const { host, port } = options;
      // Node would take this to mean every interface.
      if (host === '') throw new UsageError('--host is empty', 'leave it out to listen on 127.0.0.1');
      const location = locationOf(options);
      const { catalog } = await openCatalog(options);
      const { url, warnings, stop } = await serve(catalog, { host, port, ...location });
      for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, stop);
      for (const warning of warnings) warn(warning);
      if (!isLoopback(url)) warn('there is no sign-in: anyone who can reach this address can read the registry');
      print(`Serving ${countOf(catalog.servers.length, 'server')} at ${url}\n`);
    });
};
