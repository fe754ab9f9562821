import { html } from 'hono/html';
import { own } from '../../../core/json.ts';
import { monogram, safetyBadge, statusBadge, toolBadges } from './badges.ts';
import { AUTH_LABELS, counted, NOT_STATED, SOURCE_LABELS } from './labels.ts';
import type { SearchIndex, SearchRow, ToolRow } from './listing.ts';
import type { Markup } from './markup.ts';
import { type Page, pager } from './pager.ts';

interface Context {
  /** The way from the current page to the top of the site. */
  root: string;
  domains: SearchIndex['domains'];
  linkToPage: (number: number) => string;
}

/** A page of the server list. The browser renders its search results with this too. */
export function results(page: Page<SearchRow>, context: Context): Markup {
  return html`<ol class="servers">${page.items.map((server) => row(server, context))}</ol>${pager(page, context.linkToPage)}`;
}

function row(server: SearchRow, { root, domains }: Context): Markup {
  const facts = [
    server.domain !== NOT_STATED && own(domains, server.domain),
    server.sources.map((type) => SOURCE_LABELS[type]).join(', '),
    server.auth !== NOT_STATED && AUTH_LABELS[server.auth],
    server.toolCount > 0 && counted(server.toolCount, 'tool'),
  ];
  const isUsual = server.status === 'active' || server.status === NOT_STATED;
  return html`
<li>${monogram(server)}<div>
<div class="title"><h3><a href="${root}servers/${server.id}/"><bdi>${server.name}</bdi></a></h3><code>${server.id}</code>${!isUsual && statusBadge(server.status)}</div>
<p dir="auto">${server.description}</p>
<div class="facts">${safetyBadge(server.safety)}${facts.map((fact) => fact && html` <bdi>${fact}</bdi>`)}${server.effects.includes('destructive') && html` <span class="badge effect-destructive">Has destructive tools</span>`}</div>
</div></li>`;
}

export function toolResults(page: Page<ToolRow>, { root, linkToPage }: Context): Markup {
  const toolRow = (tool: ToolRow): Markup => html`
<li>${monogram({ id: tool.server ?? tool.id, name: tool.id })}<div>
<div class="title"><h3><a href="${root}${tool.page}#tool-${encodeURIComponent(tool.listedName)}"><bdi>${tool.name}</bdi></a></h3><code>${tool.id}</code></div>
<p dir="auto">${tool.description}</p>
<div class="facts">${safetyBadge(tool.safety)} ${tool.effects.map((effect) => toolBadges(effect, tool.blocked))}</div>
</div></li>`;
  return html`<ol class="servers">${page.items.map(toolRow)}</ol>${pager(page, linkToPage)}`;
}
