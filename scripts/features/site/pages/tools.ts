import { html } from 'hono/html';
import { describeCost } from '../../../model/token-cost.ts';
import type { CatalogServer, CatalogTool } from '../../../model/types.generated.ts';
import { safetyBadge, statusBadge, toolBadges } from '../shared/badges.ts';
import { counted } from '../shared/labels.ts';
import type { Markup } from '../shared/markup.ts';
import { pageOf, pager } from '../shared/pager.ts';
import { firstSentenceOf, type SiteData } from '../site-data.ts';
import { layout } from './layout.ts';
import { codeList, factList, webLink } from './parts.ts';
import { schemaFields } from './schema-fields.ts';

/** Up to this many tools start unfolded. */
const FEW = 6;

/** Tools that unfold to show their parameters. What one has in common with `server` is not repeated. */
export function toolList(tools: readonly CatalogTool[], site: SiteData, server?: CatalogServer): Markup {
  return html`<div class="tools">${tools.map((tool) => toolDetails(tool, tools.length <= FEW, site, server))}</div>`;
}

function toolDetails(tool: CatalogTool, isOpen: boolean, site: SiteData, server?: CatalogServer): Markup {
  const name = tool.listed_name ?? tool.id;
  const gist = firstSentenceOf(tool.description ?? '');
  const badges = [
    toolBadges(tool.effect ?? 'unknown', tool.blocked),
    tool.status && tool.status !== (server?.status ?? 'active') && statusBadge(tool.status),
    tool.safety_level && tool.safety_level !== server?.safety_level && safetyBadge(tool.safety_level),
  ];
  const facts = factList([
    ['Domain', !server && tool.domain && site.domains[tool.domain]],
    ['Auth', !server && (tool.auth_required ? (tool.auth_type ?? 'Required') : 'None')],
    ['Code', !server && tool.mcp_server_path && codeList([tool.mcp_server_path])],
    ['Cost', tool.tokens ? describeCost(tool.tokens) : undefined],
    ['Capabilities', tool.capabilities.join(', ')],
    ['Data from', tool.external_source && webLink(tool.external_source)],
    ['Notes', tool.notes !== server?.notes && tool.notes],
  ]);
  return html`
<details id="tool-${name}"${isOpen && html` open`}><summary><code>${name}</code> ${tool.name !== name && html`<bdi>${tool.name}</bdi>`} ${badges}${gist && html`<span class="gist" dir="auto">${gist}</span>`}</summary>
${tool.description && html`<p class="prose" dir="auto">${tool.description}</p>`}
${tool.input_schema ? schemaFields('Parameters', tool.input_schema) : html`<p class="muted">Its parameters are not recorded.</p>`}
${tool.output_schema && schemaFields('Result', tool.output_schema)}${facts}</details>`;
}

/** The folder of a page of the tools that belong to no server. */
export function looseToolsPath(number: number): string {
  return number === 1 ? 'tools/' : `tools/${number}/`;
}

export function looseToolsPage(site: SiteData, number: number): string {
  const root = number === 1 ? '../' : '../../';
  const page = pageOf(site.looseTools, number);
  return layout(
    site,
    { root, title: 'Tools', section: 'Tools' },
    html`<div class="hero"><h1>Tools</h1><p>Those that belong to no server entry. The others are on their server’s page.</p></div>
<section class="block reading"><h2>${counted(page.total, 'tool')}</h2>${toolList(page.items, site)}${pager(page, (other) => root + looseToolsPath(other))}</section>`,
  );
}
