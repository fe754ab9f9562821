import { html } from 'hono/html';
import type { CatalogServer } from '../../../model/types.generated.ts';
import type { SiteData } from '../site-data.ts';
import { layout } from './layout.ts';

/** The page at a former id. It forwards by itself, since not every host can redirect. */
export function movedPage(site: SiteData, server: CatalogServer): string {
  const target = `../${server.id}/`;
  // A refresh would lose the fragment, so it is only for where the script does not run.
  const head = html`<noscript><meta http-equiv="refresh" content="0; url=${target}index.html"></noscript>`;
  return layout(
    site,
    { root: '../../', title: server.name, head },
    html`<div class="empty"><h1>This server has a new id</h1><p>It is now <a id="moved-to" href="${target}">${server.id}</a>.</p></div>`,
  );
}

/** Hosts show it at any depth, so this one page has absolute links. */
export function notFoundPage(site: SiteData): string {
  const root = `${site.basePath}/`;
  return layout(
    site,
    { root, title: 'Page not found' },
    html`<div class="empty"><h1>Page not found</h1><p>The address may be misspelt, or the server may have left the list.</p><a class="button" href="${root}">See all servers</a></div>`,
  );
}
