import { formatJson } from '../core/json.ts';
import type { Catalog } from '../model/types.generated.ts';
import { renderCatalogMarkdown } from './catalog-markdown.ts';
import { renderFormatTypes } from './format-types.ts';
import { REGISTRY_FORMATS, REGISTRY_SCHEMAS } from './registry-schemas.ts';
import { renderToolTypes } from './tool-types.ts';

/** The contents of generated/, by file name. */
export async function renderGeneratedFiles(catalog: Catalog): Promise<Map<string, string>> {
  return new Map([
    ['CATALOG.md', renderCatalogMarkdown(catalog)],
    ['catalog.json', formatJson(catalog)],
    ['tools.ts', await renderToolTypes(catalog)],
    ['types.ts', await renderFormatTypes(REGISTRY_FORMATS, REGISTRY_SCHEMAS, 'mcp-roster generate')],
  ]);
}
