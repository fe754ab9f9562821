import { html } from 'hono/html';
import { findServer, isStartable } from '../../../model/selection.ts';
import { describeCost } from '../../../model/token-cost.ts';
import type { CatalogServer, SafetyLevel, Status } from '../../../model/types.generated.ts';
import { monogram, safetyBadge, statusBadge } from '../shared/badges.ts';
import { formatCount, NOT_STATED } from '../shared/labels.ts';
import type { Markup } from '../shared/markup.ts';
import { type SiteData, summaryOf } from '../site-data.ts';
import { configs } from './configs.ts';
import { layout } from './layout.ts';
import { needs } from './needs.ts';
import { breakable, codeList, factList, joined, webLink } from './parts.ts';
import { sources } from './sources.ts';
import { toolList } from './tools.ts';

const ROOT = '../../';

const STATUS_WARNINGS: Partial<Record<Status, string>> = {
  stub: 'This entry is a stub. It holds a place in the list, and cannot be started.',
  deprecated: 'This server is deprecated. Avoid it in new work.',
  archived: 'This server is archived. It is kept for reference, and cannot be started.',
};

const SAFETY_MEANINGS: Record<SafetyLevel, string> = {
  low: 'Reads public data.',
  medium: 'Reaches semi-sensitive data.',
  high: 'Reaches sensitive data or takes sensitive actions.',
  restricted: 'Needs extra approval before use.',
};

export function serverPage(site: SiteData, server: CatalogServer): string {
  const tools = site.tools.get(server.id) ?? [];
  const warning = server.status && STATUS_WARNINGS[server.status];
  const block = (id: string, title: Markup | string, content: Markup): Markup =>
    html`<section class="block" id="${id}"><h2>${title}</h2>${content}</section>\n`;
  const blocks = [
    block('needs', 'What it needs', needs(server, site)),
    isStartable(server) && server.sources.length > 0 && block('config', 'Add it to your client', configs(server, site)),
    block('sources', 'Where it runs', sources(server)),
    tools.length > 0
      ? block(
          'tools',
          html`Tools <span class="badge">${formatCount(tools.length)}</span>`,
          toolList(tools, site, server),
        )
      : block('tools', 'Tools', html`<p class="muted">None are recorded. A client lists them when it connects.</p>`),
    server.notes !== undefined && block('notes', 'Notes', html`<p class="prose" dir="auto">${server.notes}</p>`),
  ];
  return layout(
    site,
    { root: ROOT, title: server.name, description: summaryOf(server.description), section: 'Servers' },
    html`<div class="hero server">${monogram(server)}<h1><bdi>${server.name}</bdi></h1>
<div class="facts"><code>${server.id}</code> ${server.status && statusBadge(server.status)} ${safetyBadge(server.safety_level ?? NOT_STATED)}</div>
<p class="prose" dir="auto">${server.description}</p></div>
<div class="columns">
<div>${warning && html`<p class="note warning">${warning}${successorLink(server, site)}</p>`}${blocks}</div>
<aside><section class="card"><h2>About</h2>${about(server, site)}</section></aside>
</div>`,
  );
}

function successorLink({ replaced_by: id }: CatalogServer, { catalog }: SiteData): Markup | undefined {
  const successor = id === undefined ? undefined : findServer(catalog, id);
  return successor && html` Use <a href="../${successor.id}/"><bdi>${successor.name}</bdi></a> instead.`;
}

function about(server: CatalogServer, site: SiteData): Markup | false {
  const { domain, subdomain, safety_level: safety } = server;
  const listLink = (query: Record<string, string>, text: string | undefined): Markup =>
    html`<a href="${ROOT}?${new URLSearchParams(query).toString()}"><bdi>${text}</bdi></a>`;
  const tags = server.tags.map((tag) => listLink({ q: tag }, tag));
  return factList([
    ['Domain', domain && html`${listLink({ domain }, site.domains[domain])}${subdomain && ` / ${subdomain}`}`],
    ['Safety', safety ? SAFETY_MEANINGS[safety] : 'The entry gives no safety level.'],
    ['Cost', server.tokens ? `Its tools add ${describeCost(server.tokens)} to each request.` : undefined],
    [
      'Lock',
      server.locked_source
        ? `Its tools are recorded from its ${server.locked_source} source${site.catalog.lock?.enforce ? ', and any other is withheld' : ''}.`
        : 'None is recorded, so its tools may be other than those shown.',
    ],
    ['Version', server.version],
    ['Licence', server.license],
    ['Owners', joined((server.owners ?? []).map((owner) => listLink({ owner: owner.toLowerCase() }, owner)))],
    ['Repository', server.repository && webLink(server.repository)],
    ['Homepage', server.homepage && webLink(server.homepage)],
    ['Official name', server.official_name && breakable(server.official_name)],
    ['Former ids', codeList(server.replaces ?? [])],
    ['Profiles', codeList(site.profiles.get(server.id) ?? [])],
    ['Tags', tags.length > 0 && html`<span class="tags">${joined(tags, ' ')}</span>`],
  ]);
}
