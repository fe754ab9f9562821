import { html } from 'hono/html';
import { sortBy } from '../../../core/json.ts';
import { AUTH_LABELS, counted, PLATFORM_LABELS, SAFETY_LABELS, STATUS_LABELS } from '../shared/labels.ts';
import { FILTERS, type Filter, passes } from '../shared/listing.ts';
import type { Markup } from '../shared/markup.ts';
import { pageOf } from '../shared/pager.ts';
import { results } from '../shared/results.ts';
import type { SiteData } from '../site-data.ts';
import { layout } from './layout.ts';
import { overview } from './overview.ts';
import { snippet } from './parts.ts';

/** The folder of a page of the list. */
export function listPath(number: number): string {
  return number === 1 ? '' : `page/${number}/`;
}

/** Returns what renders each page of the list. What they have in common is worked out once. */
export function listPages(site: SiteData): (number: number) => string {
  const [form, chart, lede] = [searchForm(site), overview(site), ledeOf(site)];
  return (number) => {
    const root = number === 1 ? './' : '../../';
    const page = pageOf(site.servers, number);
    const hero = html`<div class="hero"><h1>${site.catalog.name}</h1><p>${lede}</p></div>`;
    const frame = {
      root,
      section: 'Servers',
      title: number > 1 ? `Page ${number}` : undefined,
      description: lede,
    } as const;
    if (page.total === 0) return layout(site, frame, html`${hero}${noServers(site)}`);
    return layout(
      site,
      { ...frame, head: html`<script defer src="${root}assets/list.js"></script>` },
      html`${hero}
<div class="columns">
<div>
${form}
<noscript><p class="note">Search and filters need JavaScript. Every server is listed on these pages.</p></noscript>
<div class="results-head"><h2 id="count" tabindex="-1" aria-live="polite">${counted(page.total, 'server')}</h2><a id="clear" href="?" hidden>Clear all</a><a class="when-narrow" href="#overview">Overview</a></div>
<div id="results">${results(page, { root, domains: site.domains, linkToPage: (other) => root + listPath(other) })}</div>
</div>
<aside>
${chart}
<section class="card"><h2>Use this list in your editor</h2><p>VS Code and GitHub Copilot read it as an MCP registry, and any client can reach its remote servers through the gateway.</p><p><a href="${root}connect/">Connect a client</a></p></section>
</aside>
</div>`,
    );
  };
}

function ledeOf({ servers, catalog }: SiteData): string {
  if (servers.length === 0) return 'A reviewed list of Model Context Protocol servers.';
  const tools = catalog.tools.length > 0 ? ` and ${counted(catalog.tools.length, 'tool')}` : '';
  return `${counted(servers.length, 'server')}${tools}. See what each needs, then copy its config into your client.`;
}

function noServers({ looseTools }: SiteData): Markup {
  const tools = html`<p>This registry lists <a href="tools/">${counted(looseTools.length, 'tool')}</a> on their own.</p>`;
  const advice = snippet('Add the first, in the registry’s folder', 'npm run roster -- add my-server');
  return html`<div class="empty"><h2>No servers yet</h2>${looseTools.length > 0 ? tools : advice}</div>`;
}

function searchForm(site: SiteData): Markup {
  const choices: Record<Filter, [label: string, options: [value: string, label: string][]]> = {
    domain: ['Domain', sortBy(Object.entries(site.domains), ([, name]) => name.toLowerCase())],
    status: ['Status', Object.entries(STATUS_LABELS)],
    safety: ['Safety', Object.entries(SAFETY_LABELS)],
    auth: ['Auth', Object.entries(AUTH_LABELS)],
    platform: ['Platform', Object.entries(PLATFORM_LABELS)],
  };
  const select = (filter: Filter): Markup => {
    const [label, options] = choices[filter];
    const inUse = options.filter(([value]) => site.servers.some((server) => passes(server, filter, value)));
    return html`
<div><label for="${filter}">${label}</label><select id="${filter}" name="${filter}"><option value="">Any</option>${inUse.map(
      ([value, text]) => html`<option value="${value}">${text}</option>`,
    )}</select></div>`;
  };
  return html`<form class="needs-script" role="search">
<div class="search"><input type="search" name="q" aria-label="Search servers" aria-keyshortcuts="/" placeholder="Search by name, purpose or tool" autocomplete="off" autocapitalize="off" spellcheck="false"><kbd aria-hidden="true">/</kbd></div>
<div class="filters">${FILTERS.map(select)}</div>
</form>`;
}
