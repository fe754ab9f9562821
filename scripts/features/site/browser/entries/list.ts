import { heading, showResults } from '../results-view.ts';
import { find } from '../search-client.ts';
import { fillForm, form, readForm, searchBox, setUpMenus } from '../search-form.ts';

// The address holds the whole state of the list, so a search can be shared, reloaded and gone back to.

function addressOf(query: URLSearchParams): string {
  return String(query) === '' ? location.pathname : `?${query}`;
}

function showAddress(): Promise<void> {
  const given = new URLSearchParams(location.search);
  fillForm(given);
  const query = readForm();
  if (given.has('page')) query.set('page', given.get('page') ?? '');
  return showResults(query);
}

form.addEventListener('submit', (event) => event.preventDefault());
form.addEventListener('input', ({ target }) => {
  const query = readForm();
  void showResults(query);
  // Going back undoes a filter, but not each letter typed.
  history[target === searchBox ? 'replaceState' : 'pushState'](null, '', addressOf(query));
});

// An empty search loads and indexes while the first word is being typed. The real one reports a failure.
searchBox.addEventListener('focus', () => find('q=').catch(() => {}), { once: true });

document.addEventListener('click', async (event) => {
  const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="?"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  history.pushState(null, '', addressOf(new URLSearchParams(link.search)));
  await showAddress();
  heading.focus();
});

document.addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === searchBox || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  searchBox.select();
});

setUpMenus();
addEventListener('popstate', showAddress);
if (location.search !== '') void showAddress();
