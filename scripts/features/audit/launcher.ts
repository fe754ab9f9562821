import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isUrl } from '../../core/download.ts';
import { RosterError } from '../../core/errors.ts';
import { canonicalJson, own } from '../../core/json.ts';
import { installedLauncher } from '../../model/launch/this-installation.ts';
import type { Launch } from '../../model/launch/this-tool.ts';
import { findServer } from '../../model/selection.ts';
import { toolsOfServer } from '../../model/tool-gate.ts';
import type { Catalog, CatalogServer } from '../../model/types.generated.ts';
import { CATALOG_TOKEN } from '../../model/vocabulary.ts';
import { loadRegistryCatalog, type OpenCatalog, readCatalogFile } from '../../workspace/catalog-source.ts';

const OWN_VARIABLES = ['ROSTER_HOME', CATALOG_TOKEN];

/** Whether it is this tool that is started, and not some other dist/cli.js. */
export function isOurLauncher({ script }: Launch): boolean {
  return (
    script === undefined ||
    script === installedLauncher().command[1] ||
    /[\\/]mcp-roster[\\/]dist[\\/]cli\.js$/.test(script)
  );
}

/** Whether a launcher gets the same entry as we have. Another list on this machine is read; another address is not asked. */
export function readsSameEntry({ locator }: Launch, server: CatalogServer, opened: OpenCatalog): boolean {
  if (!locator) return false;
  const [option, location] = locator;
  if (location === opened.locator[1] || location === opened.catalog.catalog_url) return true;
  if (isUrl(location) || !existsSync(location)) return false;
  const entryIn = (catalog: Catalog): string =>
    canonicalJson([findServer(catalog, server.id), toolsOfServer(catalog, server.id), catalog.lock]);
  try {
    const other = option === '--root' ? loadRegistryCatalog({ root: resolve(location) }) : readCatalogFile(location);
    return entryIn(other) === entryIn(opened.catalog);
  } catch (error) {
    if (error instanceof RosterError) return false;
    throw error;
  }
}

/** The variables of a launcher that are neither its own nor the inputs of these servers. */
export function strayVariables(
  env: Readonly<Record<string, string>> = {},
  servers: readonly CatalogServer[],
): string[] {
  const isKnown = (name: string): boolean =>
    OWN_VARIABLES.includes(name) || servers.some(({ inputs }) => own(inputs, name));
  return Object.keys(env).filter((name) => !isKnown(name));
}

/** Whether `run` is given only what `config` could give it. `run` itself holds the values to the entry. */
export function hasOnlyUsualOptions({ args: [, ...options] }: Launch): boolean {
  return options.every((word, index) => index % 2 === 1 || ['--set', '--source', '--platform'].includes(word));
}
