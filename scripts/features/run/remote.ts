import open from 'open';
import type { RemotePlan } from '../../model/launch/plan.ts';
import type { Auth } from '../../model/types.generated.ts';
import { remoteTransport } from '../../runtime/remote/transport.ts';
import { type BridgeOptions, bridge } from './bridge.ts';

interface RemoteOptions extends BridgeOptions {
  auth: Auth | undefined;
  lookup(input: string): string | undefined;
}

/** Bridges a hosted server to stdio, with a sign-in in the user's browser if it asks for one. */
export function runRemote(plan: RemotePlan, { auth, lookup, stdio, signal, report }: RemoteOptions): Promise<void> {
  const signIn = (url: string): void => {
    report(`Sign in to go on. If no browser opens, visit:\n${url}`);
    // The link above is enough on a machine that has no browser.
    open(url).then(
      (opener) => opener.on('error', () => {}),
      () => {},
    );
  };
  return bridge(() => remoteTransport(plan, { auth, lookup, signIn }), { stdio, signal, report });
}
