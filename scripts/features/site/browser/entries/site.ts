import { copyOnClick } from '../copy.ts';
import { fillInAddress, followMove, openFoldersOnDisk, openTarget } from '../links.ts';
import { isOnDisk } from '../site-root.ts';
import { setUpTabs } from '../tabs.ts';

// This runs before the body is parsed, so that the controls that need it are there from the first paint.
document.documentElement.classList.add('has-script');

document.addEventListener('DOMContentLoaded', () => {
  followMove();
  openTarget();
  copyOnClick();
  setUpTabs();
  if (isOnDisk) openFoldersOnDisk();
  else fillInAddress();
});
