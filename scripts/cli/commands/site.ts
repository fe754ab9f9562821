import { Option } from 'commander';
import { UsageError } from '../../core/errors.ts';
import { printable } from '../../core/printable.ts';
import { countOf } from '../../core/suggest.ts';
import { HOSTS, type HostName } from '../../features/site/hosts.ts';
import { writeSite } from '../../features/site/write.ts';
import { print, warn } from '../../terminal/terminal.ts';
import { type CatalogOptions, openCatalog } from '../../workspace/catalog-source.ts';
import { catalogOption, type Define, examples, rootOption } from '../command.ts';
import { basePathOption, type LocationOptions, locationOf, urlOption } from '../site-options.ts';

interface Options extends CatalogOptions, LocationOptions {
  out: string;
  host: HostName;
}

export const define: Define = (command) => {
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
        'site --out _site --base-path /mcp',
        'site --out _site --host cloudflare --url https://mcp.example.com',
      ),
    )
    .action(async (options: Options) => {
      const { out, host } = options;
      if (out === '') throw new UsageError('--out is empty', 'name a folder, such as _site');
      const location = locationOf(options);
      const opened = await openCatalog(options);
      const { size, warnings } = writeSite(opened, { out, host, ...location });
      for (const warning of warnings) warn(warning);
      const servers = countOf(opened.catalog.servers.length, 'server');
      print(
        `Wrote a site of ${servers} to ${printable(out)}: ${size.files} files, ${(size.bytes / 1e6).toFixed(1)} MB.\n`,
      );
    });
};
