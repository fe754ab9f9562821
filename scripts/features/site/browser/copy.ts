const CONFIRM_MS = 2000;

export function copyOnClick(): void {
  for (const button of document.querySelectorAll<HTMLButtonElement>('[data-copy]')) {
    let timer: number | undefined;
    button.addEventListener('click', async () => {
      const outcome = await copy(button.closest('figure')?.querySelector('pre') as HTMLElement);
      const announcer = document.getElementById('announcer') as HTMLElement;
      button.textContent = announcer.textContent = outcome;
      clearTimeout(timer);
      timer = setTimeout(() => {
        button.textContent = 'Copy';
        announcer.textContent = '';
      }, CONFIRM_MS);
    });
  }
}

async function copy(element: HTMLElement): Promise<string> {
  try {
    await navigator.clipboard.writeText(element.textContent);
    return 'Copied';
  } catch {
    // Browsers withhold the clipboard from pages on plain http, which is common inside a company.
    getSelection()?.selectAllChildren(element);
    return 'Selected: copy it now';
  }
}
