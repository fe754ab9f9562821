import { extractWWWAuthenticateParams, type FetchLike } from '@modelcontextprotocol/client';
import { messageOf } from '../../../core/errors.ts';
import { shared } from '../../../core/shared.ts';
import type { Endpoint } from '../endpoint.ts';
import { type PendingSignIn, RemoteError } from '../errors.ts';
import { contentTypeOf } from '../http.ts';
import { type Credentials, credentialFile } from './credentials.ts';
import { hasExpired, refresh } from './refresh.ts';
import { beginSignIn } from './sign-in.ts';

/** Puts a sign-in page before the user. Throwing ends the sign-in. */
export type SignInHook = (url: string) => void | Promise<void>;

/** Waits for the user to finish the sign-in that `begin` starts. */
export type AskUser = (begin: () => Promise<PendingSignIn>) => Promise<void>;

/** Adds the stored token to each request. One that is refused has not run, so it is sent again with a better token. */
export function withOAuth(endpoint: Endpoint, send: FetchLike, askUser: AskUser | undefined): FetchLike {
  const file = credentialFile(endpoint);
  const refreshOnce = shared((stale: Credentials) => refresh(endpoint, file, stale));
  const signInOnce = askUser && shared(askUser);

  return async (url, init = {}) => {
    // Nobody waits for a streamable server's own stream or for the end of a session, so they never open a browser.
    const mayAsk = init.method === 'POST' || !endpoint.isStreamable;
    // Twice, as a short-lived token can run out on its way.
    let refreshesLeft = init.method === 'DELETE' ? 0 : 2;
    const askedAfter = new Set<number>();
    for (;;) {
      const used = file.read();
      endpoint.hide(used?.tokens.access_token);
      endpoint.hide(used?.tokens.refresh_token);
      const renewable = refreshesLeft > 0 && used?.tokens.refresh_token ? used : undefined;
      if (renewable && hasExpired(renewable)) {
        refreshesLeft--;
        await refreshOnce(renewable);
        continue;
      }

      const headers = new Headers(init.headers);
      if (used) headers.set('authorization', `Bearer ${used.tokens.access_token}`);
      const response = await send(url, { ...init, headers });
      const { status } = response;
      if (status !== 401 && status !== 403) return response;
      // Where the entry does not say OAuth, the server has to: a bare 401 is more likely a wrong API key.
      if (!used && !endpoint.auth && !/^bearer\b/i.test(response.headers.get('www-authenticate') ?? ''))
        return response;
      const challenge = extractWWWAuthenticateParams(response);
      if ((status === 403 && challenge.error !== 'insufficient_scope') || askedAfter.has(status)) return response;
      await response.body?.cancel();

      // Another request, or another process, got new tokens in the meantime.
      if (file.read()?.obtained !== used?.obtained) continue;
      if (status === 401 && renewable) {
        refreshesLeft--;
        await refreshOnce(renewable);
        continue;
      }
      const begin = (): Promise<PendingSignIn> => beginSignIn(endpoint, challenge);
      if (!signInOnce || !mayAsk) {
        const need = status === 401 ? 'a sign-in' : 'a sign-in with more permissions';
        throw new RemoteError('needs-auth', `the server answered HTTP ${status} and needs ${need}`, {
          status,
          contentType: contentTypeOf(response),
          beginSignIn: begin,
        });
      }
      askedAfter.add(status);
      await signInOnce(begin);
    }
  };
}

export async function signIn(
  begin: () => Promise<PendingSignIn>,
  show: SignInHook,
  signal: AbortSignal,
): Promise<void> {
  const { url, done, cancel } = await begin();
  signal.addEventListener('abort', cancel);
  try {
    signal.throwIfAborted();
    await show(url);
  } catch (error) {
    cancel();
    throw new RemoteError('needs-auth', `the sign-in failed: ${messageOf(error)}`);
  }
  await done.finally(() => signal.removeEventListener('abort', cancel));
}
