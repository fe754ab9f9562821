import open from 'open';
import type { Route } from '../../runtime/remote/route.ts';
import { type BridgeOptions, bridge } from './bridge.ts';

/** Bridges a hosted server to stdio, with a sign-in in the user's browser if it asks for one. */
export function runRemote({ plan, options }: Route, bridging: BridgeOptions): Promise<void> {
  const signIn = (url: string): void => {
    bridging.report(`Sign in to go on. If no browser opens, visit:\n${url}`);
    // The link above is enough on a machine that has no browser.
    open(url).then(
      (opener) => opener.on('error', () => {}),
      () => {},
    );
  };
  return bridge(plan, { ...options, signIn }, bridging);
}
