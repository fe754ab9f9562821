const GENERATED = '../generated';

/** The files in dist/ behind `mcp-roster/catalog`. They point into generated/, so the build never reads it. */
export const SHIPPED_CATALOG = {
  'catalog.js': `export { default as catalog } from '${GENERATED}/catalog.json' with { type: 'json' };\n`,
  'catalog.d.ts': `import type { Catalog } from '${GENERATED}/types.js';

export type { DomainId, ServerId, ToolId, ToolInput, ToolMap, ToolOutput } from '${GENERATED}/tools.js';
export type { Catalog, CatalogServer, CatalogTool } from '${GENERATED}/types.js';

/** The catalog that ships in the package. */
export declare const catalog: Catalog;
`,
};
