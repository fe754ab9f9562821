import { UNKNOWN_ADDRESS } from '../shared/address.ts';
import { siteRoot } from './site-root.ts';

/** Puts the site's real address into the text to copy, where the build could not know it. */
export function fillInAddress(): void {
  const note = document.getElementById('address-note');
  if (!note) return;
  for (const code of document.querySelectorAll('.snippet code')) {
    code.textContent = code.textContent.replaceAll(UNKNOWN_ADDRESS, () => siteRoot.slice(0, -1));
  }
  note.remove();
}

/** With no server, a link to a folder would show a listing of files. */
export function openFoldersOnDisk(): void {
  document.addEventListener('click', ({ target }) => {
    const link = (target as Element).closest('a');
    if (link?.protocol === 'file:' && link.pathname.endsWith('/')) link.pathname += 'index.html';
  });
}
