import { html } from 'hono/html';
import { formatCount } from './labels.ts';
import type { Markup } from './markup.ts';

export const PAGE_SIZE = 50;

/** One page of a long list. */
export interface Page<T> {
  items: T[];
  /** From 1. */
  number: number;
  last: number;
  /** How many items all the pages hold. */
  total: number;
}

/** The page with this number, or the nearest one that exists. */
export function pageOf<T>(items: readonly T[], wanted: number): Page<T> {
  const last = Math.max(1, Math.ceil(items.length / PAGE_SIZE));
  const number = Math.min(Math.max(1, Math.trunc(wanted) || 1), last);
  return { items: items.slice((number - 1) * PAGE_SIZE, number * PAGE_SIZE), number, last, total: items.length };
}

export function pager({ number, last }: Page<unknown>, linkTo: (number: number) => string): Markup | false {
  return (
    last > 1 &&
    html`<nav class="pager" aria-label="Pages">
${number > 1 && html`<a class="button" rel="prev" href="${linkTo(number - 1)}">Previous</a>`}
<span>Page ${formatCount(number)} of ${formatCount(last)}</span>
${number < last && html`<a class="button" rel="next" href="${linkTo(number + 1)}">Next</a>`}
</nav>`
  );
}
