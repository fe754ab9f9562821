const STORAGE_KEY = 'mcp-roster:client';

/** Turns the configs, which are all in the page, into tabs. The choice of client carries over to other servers. */
export function setUpTabs(): void {
  const tabs = [...document.querySelectorAll<HTMLElement>('[role=tab]')];
  const panelOf = (tab: HTMLElement): HTMLElement =>
    document.getElementById(tab.getAttribute('aria-controls') ?? '') as HTMLElement;
  const show = (chosen: HTMLElement | undefined): void => {
    for (const tab of tabs) {
      tab.setAttribute('aria-selected', String(tab === chosen));
      tab.tabIndex = tab === chosen ? 0 : -1;
      panelOf(tab).classList.toggle('chosen', tab === chosen);
    }
  };
  const choose = (tab: HTMLElement): void => {
    show(tab);
    tab.focus();
    withStorage((storage) => storage.setItem(STORAGE_KEY, tab.id));
  };

  for (const [index, tab] of tabs.entries()) {
    panelOf(tab).setAttribute('role', 'tabpanel');
    panelOf(tab).setAttribute('aria-labelledby', tab.id);
    tab.addEventListener('click', () => choose(tab));
    tab.addEventListener('keydown', (event) => {
      const target = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (target === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      choose(tabs.at(target) as HTMLElement);
    });
  }
  const remembered = withStorage((storage) => storage.getItem(STORAGE_KEY));
  show(tabs.find((tab) => tab.id === remembered) ?? tabs[0]);
}

/** A browser may be set to refuse storage, and the tabs work without it. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
