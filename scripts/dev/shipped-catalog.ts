/** The files in dist/ behind `mcp-roster/catalog`. They point into generated/, so the build never reads it. */
export const SHIPPED_CATALOG = {
  'catalog.js': "export { default as catalog } from '../generated/catalog.json' with { type: 'json' };\n",
  'catalog.d.ts': `import type { Catalog } from '../generated/types.js';

export type { DomainId, ServerId, ToolId, ToolInput, ToolMap, ToolOutput } from '../generated/tools.js';
export type { Catalog, CatalogServer, CatalogTool } from '../generated/types.js';

/** The catalog that ships in the package. */
export declare const catalog: Catalog;
`,
};
