import { isLoopback } from '../../../core/network.ts';
import { UNKNOWN_ADDRESS } from '../shared/address.ts';
import { isOnDisk, siteRoot } from './site-root.ts';

const COPY = '/path/to/catalog.json';

/** Puts the site's real address into the text to copy, where the build could not know it. */
export function fillInAddress(): void {
  const note = document.getElementById('address-note');
  if (!note) return;
  const isRefused = location.protocol === 'http:' && !isLoopback(siteRoot);
  for (const code of document.querySelectorAll('.snippet code')) {
    const text = isRefused ? code.textContent.replaceAll(`${UNKNOWN_ADDRESS}/catalog.json`, COPY) : code.textContent;
    code.textContent = text.replaceAll(UNKNOWN_ADDRESS, () => siteRoot.slice(0, -1));
  }
  if (isRefused) offerCopy(note);
  else note.remove();
}

function offerCopy(note: HTMLElement): void {
  const link = Object.assign(document.createElement('a'), { href: `${siteRoot}catalog.json`, download: '' });
  link.append('Download the catalog');
  const advice = `, and put its path in place of ${COPY}.`;
  note.replaceChildren('This site is on plain http, from which mcp-roster takes no catalog. ', link, advice);
}

/** Goes on from a former id's page, with the rest of the address. */
export function followMove(): void {
  const link = document.querySelector<HTMLAnchorElement>('#moved-to');
  if (link) location.replace(`${link.href}${isOnDisk ? 'index.html' : ''}${location.search}${location.hash}`);
}

/** Unfolds the tool that the address names. */
export function openTarget(): void {
  const open = (): void => {
    const named = location.hash.slice(1);
    const tools = [...document.querySelectorAll<HTMLDetailsElement>('details[id^=tool-]')];
    const target = tools.find(({ id }) => [id, encodeURI(id), encodeURIComponent(id)].includes(named));
    if (target) target.open = true;
  };
  addEventListener('hashchange', open);
  open();
}

/** With no server, a link to a folder would show a listing of files. */
export function openFoldersOnDisk(): void {
  document.addEventListener('click', ({ target }) => {
    const link = (target as Element).closest('a');
    if (link?.protocol === 'file:' && link.pathname.endsWith('/')) link.pathname += 'index.html';
  });
}
