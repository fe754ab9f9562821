for (const button of document.querySelectorAll<HTMLButtonElement>('[data-copy]')) {
  button.addEventListener('click', () => navigator.clipboard.writeText(button.dataset.copy ?? ''));
}
