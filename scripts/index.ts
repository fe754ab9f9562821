export type { Catalog, CatalogServer, CatalogTool, Platform, Source } from '../generated/types.ts';
export { loadCatalog } from './workspace/catalog-source.ts';
