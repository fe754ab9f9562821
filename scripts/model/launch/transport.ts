/** The transport that an address suggests where none is stated: sse if its path ends in /sse, else the default. */
export function guessTransport(url: string): 'sse' | undefined {
  const [address = ''] = url.split(/[?#]/);
  // In https://sse, that is the host.
  return /[^/]\/sse\/?$/.test(address) ? 'sse' : undefined;
}
