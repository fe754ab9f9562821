import { html } from 'hono/html';
import { sortBy } from '../../../core/json.ts';
import {
  AUTH_LABELS,
  EFFECT_LABELS,
  NOT_STATED,
  PLATFORM_LABELS,
  SAFETY_LABELS,
  STATUS_LABELS,
} from '../shared/labels.ts';
import { FILTERS, type Filter, ownersOf, passes } from '../shared/listing.ts';
import type { Markup } from '../shared/markup.ts';
import type { SiteData } from '../site-data.ts';

type Option = [value: string, label: string];

/** Beyond this many, each page of the list would be mostly checkboxes. An address can still name any owner. */
const MAX_OWNERS = 200;

/** The search box and the filters, each with the values that some server or tool has. */
export function searchForm(site: SiteData): Markup {
  const { tools } = site.catalog;
  const inUse = (filter: Filter, labels: Record<string, string>, ofTools: unknown[] = []): Option[] =>
    Object.entries(labels).filter(
      ([value]) => site.servers.some((server) => passes(server, filter, value)) || ofTools.includes(value),
    );
  const owners = [...new Set(site.servers.flatMap(ownersOf))].sort().slice(0, MAX_OWNERS);
  const choices: Record<Filter, [label: string, options: Option[]]> = {
    domain: ['Domain', sortBy(Object.entries(site.domains), ([, name]) => name.toLowerCase())],
    status: [
      'Status',
      inUse(
        'status',
        STATUS_LABELS,
        tools.map(({ status }) => status),
      ),
    ],
    safety: [
      'Safety',
      inUse(
        'safety',
        SAFETY_LABELS,
        tools.map(({ safety_level }) => safety_level),
      ),
    ],
    auth: ['Auth', inUse('auth', AUTH_LABELS)],
    effect: [
      'Effect',
      inUse(
        'effect',
        EFFECT_LABELS,
        tools.map(({ effect }) => effect),
      ),
    ],
    owner: ['Owner', owners.map((owner) => [owner, owner === NOT_STATED ? 'No owner' : owner])],
    platform: ['Platform', inUse('platform', PLATFORM_LABELS)],
  };
  const menu = (filter: Filter): Markup => {
    const [label, options] = choices[filter];
    return html`
<details id="${filter}"><summary>${label}<span class="chosen-count"></span></summary><fieldset aria-label="${label}">${options.map(
      ([value, text]) =>
        html`<label><input type="checkbox" name="${filter}" value="${value}"><bdi>${text}</bdi></label>`,
    )}</fieldset></details>`;
  };
  const scope = html`<fieldset class="scope" aria-label="What to list"><label><input type="radio" name="in" value="" checked>Servers</label><label><input type="radio" name="in" value="tools">Tools</label></fieldset>`;
  return html`<form class="needs-script" role="search" autocomplete="off">
<div class="search"><input type="search" name="q" aria-label="Search" aria-keyshortcuts="/" placeholder="Search by name, purpose or tool" autocapitalize="off" spellcheck="false"><kbd aria-hidden="true">/</kbd></div>
<div class="filters">${tools.length > 0 && scope}${FILTERS.map(menu)}</div>
</form>`;
}
