import { FILTERS } from '../shared/listing.ts';

export const form = document.querySelector('form') as HTMLFormElement;
export const searchBox = form.elements.namedItem('q') as HTMLInputElement;

const selects = FILTERS.map((filter) => form.elements.namedItem(filter) as HTMLSelectElement);

/** The controls that are set, as a query. */
export function readForm(): URLSearchParams {
  const set = [searchBox, ...selects].filter(({ value }) => value.trim() !== '');
  return new URLSearchParams(set.map(({ name, value }) => [name, value]));
}

export function fillForm(query: URLSearchParams): void {
  searchBox.value = query.get('q') ?? '';
  for (const select of selects) {
    const value = query.get(select.name) ?? '';
    // An old link may ask for a value that no server has now. Ignoring it would pass off all servers as matches.
    if (![...select.options].some((option) => option.value === value)) select.add(new Option(value, value));
    select.value = value;
  }
}
