import { type ResolveOptions, resolveCommand } from '../../features/resolve/command.ts';
import { catalogOption, type Define, examples, rootOption } from '../command.ts';

export const define: Define = (command, terminal) => {
  command
    .argument('<inputs...>', 'mcpServers files, https addresses, or - for stdin')
    .option('--out <file>', 'write the result here, readable only by you (default: stdout)')
    .option('--install-dir <dir>', 'where to install and clone (default: your own data folder)')
    .addOption(rootOption())
    .addOption(catalogOption())
    .addHelpText(
      'after',
      examples('resolve servers.json --out metadata.json', 'resolve team.json mine.json --install-dir .mcp'),
    )
    .action((locations: string[], options: ResolveOptions) => resolveCommand(locations, options, terminal));
};
