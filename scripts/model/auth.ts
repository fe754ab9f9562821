import { inputsUsedBy } from './launch/source-values.ts';
import type { Auth, Input, Source } from './types.generated.ts';

/** An entry, or a catalog's server. */
interface ServerAuth {
  auth?: Auth | null;
  inputs?: Readonly<Record<string, Input>>;
}

/** The kind of credential that a server says it takes, if any. */
export function statedCredential({ auth }: ServerAuth): Exclude<Auth['type'], 'none'> | undefined {
  return auth?.type === 'none' ? undefined : auth?.type;
}

/** Whether a server states auth other than `none`, or cannot start without a secret. With a source: by that source. */
export function needsCredentials(server: ServerAuth, source?: Source): boolean {
  if (statedCredential(server)) return true;
  const used = source && inputsUsedBy(source);
  return Object.entries(server.inputs ?? {}).some(
    ([name, input]) => input.secret && input.required !== false && (used === undefined || used.includes(name)),
  );
}
