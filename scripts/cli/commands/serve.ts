import { type ServeOptions, serveCommand } from '../../features/site/serve/command.ts';
import { catalogOption, type Define, examples, rootOption, wholeNumber } from '../command.ts';
import { basePathOption, urlOption } from '../site-options.ts';

export const define: Define = (command, terminal) => {
  command
    .option('--port <number>', 'the port to listen on, or 0 for any free one', wholeNumber(0, 65535), 8080)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .addOption(basePathOption())
    .addOption(urlOption())
    .addOption(rootOption())
    .addOption(catalogOption())
    .addHelpText('after', examples('serve', 'serve --catalog catalog.json --port 9000 --base-path /mcp'))
    .action((options: ServeOptions) => serveCommand(options, terminal));
};
