import { html } from 'hono/html';
import { counted } from '../shared/labels.ts';
import { toHtml } from '../shared/markup.ts';
import { results, toolResults } from '../shared/results.ts';
import { find } from './search-client.ts';
import { siteRoot } from './site-root.ts';

interface View {
  heading: string;
  content: string;
}

export const heading = document.getElementById('count') as HTMLElement;
const list = document.getElementById('results') as HTMLElement;
const clear = document.getElementById('clear') as HTMLElement;
const unfiltered: View = { heading: heading.textContent, content: list.innerHTML };

let wanted: URLSearchParams | undefined;

/** Shows a query's results. While one is being answered only the newest waits, so fast typing builds no queue. */
export async function showResults(query: URLSearchParams): Promise<void> {
  const isBusy = wanted !== undefined;
  wanted = query;
  clear.hidden = String(query) === '';
  if (isBusy) return;
  list.setAttribute('aria-busy', 'true');
  let answered: URLSearchParams;
  let view: View;
  do {
    answered = wanted;
    view = String(answered) === '' ? unfiltered : await viewOf(answered);
  } while (answered !== wanted);
  wanted = undefined;
  heading.textContent = view.heading;
  list.innerHTML = view.content;
  list.removeAttribute('aria-busy');
}

async function viewOf(query: URLSearchParams): Promise<View> {
  const found = await find(String(query)).catch(() => undefined);
  if (!found) {
    return {
      heading: 'Search is unavailable',
      content: toHtml(
        html`<div class="empty"><h3>The search index did not load</h3><p>Check your connection.</p><a class="button" href="?${String(query)}">Try again</a></div>`,
      ),
    };
  }
  const linkToPage = (number: number): string => {
    const other = new URLSearchParams(query);
    other.set('page', String(number));
    return `?${other}`;
  };
  const context = { root: siteRoot, domains: found.domains, linkToPage };
  const rows = found.kind === 'tool' ? toolResults(found.page, context) : results(found.page, context);
  const nothing = html`<div class="empty"><h3>No ${found.kind} matches</h3><p>Try fewer words, or loosen a filter.</p><a class="button" href="?">Show all servers</a></div>`;
  return { heading: counted(found.page.total, found.kind), content: toHtml(found.page.total > 0 ? rows : nothing) };
}
