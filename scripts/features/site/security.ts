/** Nothing from another host, and no inline script or style: markup that slipped through could still do nothing. */
export const CONTENT_SECURITY_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; object-src 'none'";

/** For hosts that can send headers. Every page carries the policy too, for those that cannot. */
export const SECURITY_HEADERS: Record<string, string> = {
  'Content-Security-Policy': CONTENT_SECURITY_POLICY,
  'X-Content-Type-Options': 'nosniff',
};
