export const form = document.querySelector('form') as HTMLFormElement;
export const searchBox = form.elements.namedItem('q') as HTMLInputElement;

const menus = [...form.querySelectorAll('details')];

/** The controls that are set, as a query. */
export function readForm(): URLSearchParams {
  const pairs = [...new FormData(form)].map(([name, value]) => [name, String(value)] as [string, string]);
  return new URLSearchParams(pairs.filter(([, value]) => value.trim() !== ''));
}

export function fillForm(query: URLSearchParams): void {
  searchBox.value = query.get('q') ?? '';
  for (const scope of form.querySelectorAll<HTMLInputElement>('[name=in]')) {
    scope.checked = (scope.value === 'tools') === (query.get('in') === 'tools');
  }
  for (const menu of menus) {
    const values = new Set(query.getAll(menu.id).filter((value) => value !== ''));
    for (const box of menu.querySelectorAll('input')) box.checked = values.delete(box.value);
    // An old link may ask for a value that no server has now. Ignoring it would pass off all servers as matches.
    for (const value of values) addChoice(menu, value);
  }
  showCounts();
}

function addChoice(menu: HTMLElement, value: string): void {
  const box = Object.assign(document.createElement('input'), { type: 'checkbox', name: menu.id, value, checked: true });
  const label = document.createElement('label');
  label.append(box, value);
  menu.querySelector('fieldset')?.append(label);
}

function showCounts(): void {
  for (const menu of menus) {
    const count = menu.querySelectorAll(':checked').length;
    (menu.querySelector('.chosen-count') as HTMLElement).textContent = count > 0 ? ` (${count})` : '';
  }
}

/** A filter's menu covers the results, so it closes on Escape and when the reader goes elsewhere. */
export function setUpMenus(): void {
  form.addEventListener('input', showCounts);
  const closeOthers = ({ target }: Event): void => {
    for (const menu of menus) menu.open &&= menu.contains(target as Node);
  };
  document.addEventListener('click', closeOthers);
  document.addEventListener('focusin', closeOthers);
  form.addEventListener('keydown', ({ key }) => {
    const menu = menus.find(({ open }) => open);
    if (key !== 'Escape' || !menu) return;
    menu.open = false;
    menu.querySelector('summary')?.focus();
  });
}
