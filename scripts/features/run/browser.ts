/** Opens a sign-in page in the user's browser, and shows its address too. */
export function browserSignIn(report: (line: string) => void): (url: string) => void {
  return (url) => {
    report(`Sign in to go on. If no browser opens, visit:\n${url}`);
    // The link above is enough on a machine that has no browser.
    import('open')
      .then(({ default: open }) => open(url))
      .then((opener) => opener.on('error', () => {}))
      .catch(() => {});
  };
}
