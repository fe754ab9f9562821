import { html } from 'hono/html';
import { counted } from '../shared/labels.ts';
import { SEARCH_INDEX_FILE } from '../shared/listing.ts';
import type { Markup } from '../shared/markup.ts';
import { pageOf } from '../shared/pager.ts';
import { results } from '../shared/results.ts';
import type { SiteData } from '../site-data.ts';
import { layout } from './layout.ts';
import { overview } from './overview.ts';
import { snippet } from './parts.ts';
import { searchForm } from './search-form.ts';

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
    const hero = html`<div class="hero"><h1><bdi>${site.catalog.name}</bdi></h1><p>${lede}</p></div>`;
    const frame = {
      root,
      section: 'Servers',
      title: number > 1 ? `Page ${number}` : undefined,
      description: lede,
    } as const;
    if (page.total === 0) return layout(site, frame, html`${hero}${noServers(site)}`);
    const [list, worker, index] = ['assets/list.js', 'assets/search-worker.js', SEARCH_INDEX_FILE].map(
      site.assetAddress,
    );
    const script = html`<script defer src="${root}${list}" data-worker="${worker}" data-index="${index}"></script>`;
    return layout(
      site,
      { ...frame, head: script },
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
<section class="card"><h2>Use this list in your editor</h2><p>One command keeps your clients in step with it, and VS Code reads it as an MCP registry.</p><p><a href="${root}connect/">Connect a client</a></p></section>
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
