/** Whether an http(s) address, which may still hold references, stays on this machine. */
export function isLoopback(url: string): boolean {
  return /^https?:\/\/(localhost|127(\.\d{1,3}){3}|\[::1\])(:(\d+|\$\{\w+\}))?([/?#]|$)/i.test(url);
}

/** Why a server at `from` may not send us on to `to`. It may not choose plain http, or this machine when it is elsewhere. */
export function referralFault(from: URL, to: URL): string | undefined {
  if (to.origin === from.origin) return undefined;
  const named = to.origin === 'null' ? to.protocol : to.origin;
  if (isLoopback(to.origin))
    return isLoopback(from.origin) ? undefined : `${named}, which is an address on this machine`;
  return to.protocol === 'https:' ? undefined : `${named}, which is not https`;
}
