import type { CatalogTool } from '../../model/types.generated.ts';
import { looseToolsPath } from './pages/tools.ts';
import { NOT_STATED } from './shared/labels.ts';
import type { SearchIndex, ToolRow } from './shared/listing.ts';
import { PAGE_SIZE } from './shared/pager.ts';
import { type SiteData, summaryOf } from './site-data.ts';

/** The script that gives a browser all that it searches. */
export function searchIndexScript(site: SiteData): string {
  const tools = [
    ...[...site.tools].flatMap(([id, own]) => own.map((tool) => toolRow(tool, `servers/${id}/`))),
    ...site.looseTools.map((tool, at) => toolRow(tool, looseToolsPath(Math.floor(at / PAGE_SIZE) + 1))),
  ];
  const index: SearchIndex = { domains: site.domains, servers: site.servers, tools };
  // ASCII with no "<", so that it means the same whatever type or encoding a host declares for it.
  const json = JSON.stringify(index).replace(
    /[^ -;=-~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `self.searchIndex = ${json};\n`;
}

function toolRow(tool: CatalogTool, page: string): ToolRow {
  return {
    id: tool.id,
    name: tool.name,
    description: summaryOf(tool.description ?? ''),
    domain: tool.domain ?? NOT_STATED,
    status: tool.status ?? NOT_STATED,
    safety: tool.safety_level ?? NOT_STATED,
    tags: [...tool.tags, ...tool.capabilities],
    effects: [tool.effect ?? 'unknown'],
    server: tool.server,
    listedName: tool.listed_name ?? tool.id,
    page,
    blocked: tool.blocked || undefined,
  };
}
