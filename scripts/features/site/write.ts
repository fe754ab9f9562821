import { join, resolve, sep } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import type { OpenCatalog } from '../../workspace/catalog-source.ts';
import { apiRegistry } from './api/registry.ts';
import { apiFiles } from './api/static-files.ts';
import { writeSiteFolder } from './folder.ts';
import { HOSTS, type HostName, type SiteSize } from './hosts.ts';
import type { SiteLocation } from './site-data.ts';
import { siteFiles } from './site-files.ts';

// A site in one of these would make the registry fail its own checks.
const RESERVED_FOLDERS = ['registry', 'generated'];

interface SiteOptions extends SiteLocation {
  out: string;
  host: HostName;
}

/** Writes the pages, the catalogs and the registry API for a static host. */
export function writeSite(
  { catalog, root }: OpenCatalog,
  options: SiteOptions,
): { size: SiteSize; warnings: string[] } {
  const reserved = RESERVED_FOLDERS.find(
    (name) => root && (resolve(options.out) + sep).startsWith(join(root, name) + sep),
  );
  if (reserved)
    throw new UsageError(`the site cannot go in ${reserved}/`, 'give --out a folder of its own, such as _site');

  const host = HOSTS[options.host];
  const registry = apiRegistry(catalog);
  const api = apiFiles(registry);
  const files = new Map([
    ...siteFiles(catalog, options, host.api),
    ...api.files,
    ...host.extraFiles(api.files, options.basePath),
  ]);
  const { size, clashes } = writeSiteFolder(options.out, files);
  const warnings = [
    ...host.limitsPassed(size),
    ...registry.warnings,
    ...api.warnings,
    ...clashes.map((path) => `${path} is left out: this disk ignores letter case, and another file has that name`),
  ];
  return { size, warnings };
}
