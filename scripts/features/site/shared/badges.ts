import { html } from 'hono/html';
import type { Effect } from '../../../model/types.generated.ts';
import { EFFECT_LABELS, SAFETY_LABELS, STATUS_LABELS } from './labels.ts';
import type { SearchRow } from './listing.ts';
import type { Markup } from './markup.ts';

const TINTS = 6;

export function safetyBadge(safety: SearchRow['safety']): Markup {
  return html`<span class="safety level-${safety}">${SAFETY_LABELS[safety]}</span>`;
}

export function statusBadge(status: SearchRow['status']): Markup {
  return html`<span class="badge status-${status}">${STATUS_LABELS[status]}</span>`;
}

export function toolBadges(effect: Effect, isBlocked = false): Markup {
  return html`<span class="badge effect-${effect}">${EFFECT_LABELS[effect]}</span>${isBlocked && html` <span class="badge warning">Blocked</span>`}`;
}

/** A lettered tile. An entry's own icon is on another host, so it is never loaded. */
export function monogram({ id, name }: Pick<SearchRow, 'id' | 'name'>): Markup {
  const [letter = '#'] = /[\p{L}\d]/u.exec(name) ?? [];
  const tint = [...id].reduce((sum, character) => sum + character.charCodeAt(0), 0) % TINTS;
  return html`<span class="monogram tint-${tint}" aria-hidden="true">${letter.toUpperCase()}</span>`;
}
