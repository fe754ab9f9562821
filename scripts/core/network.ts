/** Whether an http(s) address, which may still hold references, stays on this machine. */
export function isLoopback(url: string): boolean {
  return /^https?:\/\/(localhost|127(\.\d{1,3}){3}|\[::1\])(:(\d+|\$\{\w+\}))?([/?#]|$)/i.test(url);
}
