import { messageOf, RosterError } from '../../scripts/core/errors.ts';
import { oneLine } from '../../scripts/core/printable.ts';
import { countOf, listOf } from '../../scripts/core/words.ts';
import { inputsUsedBy } from '../../scripts/model/launch/source-values.ts';
import { isLate, plainMessage } from '../../scripts/runtime/failures.ts';
import { RemoteError } from '../../scripts/runtime/remote/errors.ts';
import type { Access } from './access.ts';
import type { Offered } from './directory.ts';
import type { SignIn } from './sign-in.ts';

const MAX_QUOTED = 1000;
const TRY_LATER = 'try again later with enable_remote_mcp_server, or use another server';

interface Context {
  server: Offered;
  access: Access;
  signIn: SignIn;
}

/** An error and its hint as sentences. */
export function sentences(error: unknown, fallbackHint?: string): string {
  const hint = (error instanceof RosterError ? error.hint : undefined) ?? fallbackHint;
  const sentence = (text: string): string => (/[.?!…]$/.test(text) ? text : `${text}.`);
  const message = sentence(messageOf(error).replace(/^(the|there|no|cannot)\b/, capitalised));
  return hint ? `${message} ${sentence(capitalised(hint))}` : message;
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Tells an agent why a server failed, and what it can do. */
export function explain(error: unknown, { server, access, signIn }: Context): string {
  if (isLate(error)) {
    return sentences(`the server timed out: no answer within ${countOf(server.startup_timeout, 'second')}`, TRY_LATER);
  }
  if (!(error instanceof RosterError))
    return sentences(oneLine(access.redact(plainMessage(error))).slice(0, MAX_QUOTED), TRY_LATER);
  if (!(error instanceof RemoteError && error.kind === 'needs-auth')) return sentences(error, TRY_LATER);
  if (error.beginSignIn && signIn.refusal) return sentences(signIn.refusal);
  if (error.beginSignIn && signIn.url) return `The user has to sign in to ${server.id}. Ask them to open ${signIn.url}`;
  const secrets = inputsUsedBy(server.remote).filter((name) => server.inputs[name]?.secret);
  const suspect = secrets.length > 0 ? `the value of ${listOf(secrets)}` : 'their access, and the "auth" of its entry';
  return sentences(error, `ask the user to check ${suspect}`);
}
