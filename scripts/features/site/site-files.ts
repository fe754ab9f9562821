import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatJson, formatJsonInPieces } from '../../core/json.ts';
import { packageRoot } from '../../core/package.ts';
import { nameFor } from '../../core/user-folders.ts';
import { toRemoteCatalog } from '../../formats/remote-catalog/write.ts';
import { formatSchemas } from '../../model/format-schemas.ts';
import type { Catalog } from '../../model/types.generated.ts';
import { ICON } from './icon.ts';
import { connectPage } from './pages/connect.ts';
import { listPages, listPath } from './pages/list.ts';
import { serverPage } from './pages/server.ts';
import { movedPage, notFoundPage } from './pages/signposts.ts';
import { looseToolsPage, looseToolsPath } from './pages/tools.ts';
import { searchIndexScript } from './search-index.ts';
import { SEARCH_INDEX_FILE } from './shared/listing.ts';
import { pageOf } from './shared/pager.ts';
import { type ApiSupport, type SiteData, type SiteLocation, siteData } from './site-data.ts';

/** What renders each file, by its path. Nothing is rendered until it is asked for, so a large site is never in memory. */
export type SiteFiles = Map<string, () => Content>;

/** A large file comes in pieces. */
export type Content = string | Generator<string>;

export function wholeText(content: Content): string {
  return typeof content === 'string' ? content : [...content].join('');
}

export const NOT_FOUND_FILE = '404.html';

const ASSETS = join(packageRoot, 'dist/site');

/** Everything that `site` writes and `serve` serves, apart from the registry API. */
export function siteFiles(catalog: Catalog, location: SiteLocation, api: ApiSupport): SiteFiles {
  const files: SiteFiles = new Map();
  // The hash is in the query, so that the file's own address goes on working.
  const addresses = new Map<string, string>();
  const assetAddress = (path: string): string => {
    const address = addresses.get(path) ?? `${path}?v=${nameFor(wholeText(files.get(path)?.() ?? ''))}`;
    addresses.set(path, address);
    return address;
  };
  const site: SiteData = { ...siteData(catalog, location), api, assetAddress };
  const page = (folder: string, render: () => string): void => void files.set(`${folder}index.html`, render);

  for (const name of readdirSync(ASSETS)) files.set(`assets/${name}`, () => readFileSync(join(ASSETS, name), 'utf8'));
  files.set('assets/icon.svg', () => ICON);
  const schemas = [...formatSchemas()].map(([name, schema]) => [`schemas/${name}.schema.json`, schema] as const);
  for (const [path, schema] of schemas) files.set(path, () => formatJson(schema));
  files.set('catalog.json', () => formatJsonInPieces(catalog));
  files.set('remote-catalog.json', () => formatJson(toRemoteCatalog(catalog, catalog.servers).document));
  files.set(SEARCH_INDEX_FILE, () => searchIndexScript(site));
  files.set(NOT_FOUND_FILE, () => notFoundPage(site));
  page('connect/', () =>
    connectPage(
      site,
      schemas.map(([path]) => path),
    ),
  );

  const listPage = listPages(site);
  for (const number of pageNumbers(site.servers)) page(listPath(number), () => listPage(number));
  if (site.looseTools.length > 0) {
    for (const number of pageNumbers(site.looseTools)) page(looseToolsPath(number), () => looseToolsPage(site, number));
  }
  // Former ids first, so that a current id always wins.
  for (const server of catalog.servers) {
    for (const former of server.replaces ?? []) page(`servers/${former}/`, () => movedPage(site, server));
  }
  for (const server of catalog.servers) page(`servers/${server.id}/`, () => serverPage(site, server));
  return files;
}

function pageNumbers(items: readonly unknown[]): number[] {
  return Array.from({ length: pageOf(items, 1).last }, (_, index) => index + 1);
}
