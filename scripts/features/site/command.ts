import { UsageError } from '../../core/errors.ts';
import { printable } from '../../core/printable.ts';
import { countOf } from '../../core/words.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { type CatalogOptions, openCatalog } from '../../workspace/catalog-source.ts';
import type { HostName } from './hosts.ts';
import { type LocationOptions, locationOf } from './location.ts';
import { writeSite } from './write.ts';

export interface SiteOptions extends CatalogOptions, LocationOptions {
  out: string;
  host: HostName;
}

export async function siteCommand(options: SiteOptions, terminal: Terminal): Promise<void> {
  const { out, host } = options;
  if (out === '') throw new UsageError('--out is empty', 'name a folder, such as _site');
  const location = locationOf(options);
  const opened = await openCatalog(options);
  const { size, warnings } = writeSite(opened, { out, host, ...location });
  for (const warning of warnings) terminal.warn(warning);
  const servers = countOf(opened.catalog.servers.length, 'server');
  terminal.print(
    `Wrote a site of ${servers} to ${printable(out)}: ${size.files} files, ${(size.bytes / 1e6).toFixed(1)} MB.\n`,
  );
}
