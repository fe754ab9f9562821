import { html } from 'hono/html';
import { compareText } from '../../../core/json.ts';
import { formatCount, SAFETY_LABELS } from '../shared/labels.ts';
import type { SearchRow } from '../shared/listing.ts';
import type { Markup } from '../shared/markup.ts';
import type { SiteData } from '../site-data.ts';

const LEVELS = Object.keys(SAFETY_LABELS) as SearchRow['safety'][];
const ROWS_SHOWN = 14;

interface Row {
  id: string;
  name: string;
  total: number;
  counts: Map<SearchRow['safety'], number>;
}

/** A stacked bar for each domain, largest first, that links to the list filtered by it. */
export function overview(site: SiteData): Markup {
  const byDomain = new Map<string, Row>();
  for (const { domain: id, safety } of site.servers) {
    const row = byDomain.get(id) ?? { id, name: site.domains[id] ?? id, total: 0, counts: new Map() };
    row.total++;
    row.counts.set(safety, (row.counts.get(safety) ?? 0) + 1);
    byDomain.set(id, row);
  }
  const rows = [...byDomain.values()].sort((a, b) => b.total - a.total || compareText(a.name, b.name));
  const bars = (some: Row[]): Markup =>
    html`<ul class="chart">${some.map((row) => bar(row, rows[0]?.total ?? 1))}</ul>`;
  const rest = rows.slice(ROWS_SHOWN);
  const levels = LEVELS.filter((level) => rows.some((row) => row.counts.has(level)));
  return html`<section class="card" id="overview">
<h2>Domains by safety level</h2>
<ul class="legend">${levels.map((level) => html`<li class="level-${level}">${SAFETY_LABELS[level].replace(' risk', '')}</li>`)}</ul>
${bars(rows.slice(0, ROWS_SHOWN))}
${rest.length > 0 && html`<details><summary>${formatCount(rest.length)} more</summary>${bars(rest)}</details>`}
</section>`;
}

function bar({ id, name, total, counts }: Row, longest: number): Markup {
  const percent = (count: number): string => `${((100 * count) / longest).toFixed(2)}%`;
  const levels = LEVELS.filter((level) => counts.has(level));
  const words = levels.map((level) => `${counts.get(level)} ${SAFETY_LABELS[level].toLowerCase()}`).join(', ');
  let before = 0;
  const segments = levels.map((level) => {
    const count = counts.get(level) ?? 0;
    before += count;
    return html`<rect class="level-${level}" x="${percent(before - count)}" width="${percent(count)}" height="100%" rx="3"/>`;
  });
  return html`
<li><a class="bar" href="?domain=${encodeURIComponent(id)}" title="${words}"><span>${name}</span><svg role="img" aria-label="${words}">${segments}</svg><span>${formatCount(total)}</span></a></li>`;
}
