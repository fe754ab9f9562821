import { Option } from 'commander';
import { type SiteOptions, siteCommand } from '../../features/site/command.ts';
import { HOSTS } from '../../features/site/hosts.ts';
import { catalogOption, type Define, examples, rootOption } from '../command.ts';
import { basePathOption, urlOption } from '../site-options.ts';

export const define: Define = (command, terminal) => {
  command
    .requiredOption('--out <dir>', 'a new or empty folder, or one that this command wrote')
    .addOption(
      new Option('--host <host>', 'where it will be hosted').choices(Object.keys(HOSTS)).default('github-pages'),
    )
    .addOption(basePathOption())
    .addOption(urlOption())
    .addOption(rootOption())
    .addOption(catalogOption())
    .addHelpText(
      'after',
      examples(
        'site --out _site',
        'site --out _site --host nginx --base-path /mcp',
        'site --out _site --host cloudflare --url https://mcp.example.com',
      ),
    )
    .action((options: SiteOptions) => siteCommand(options, terminal));
};
