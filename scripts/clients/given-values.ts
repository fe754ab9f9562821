import { UsageError } from '../core/errors.ts';
import { own } from '../core/json.ts';
import { checkInputNames, parseSettings } from '../model/launch/given-inputs.ts';
import type { CatalogServer } from '../model/types.generated.ts';
import { findTokens } from '../secrets/tokens.ts';

/** The values of `--set`, once they and the names of `--use` are known to be fit for a config of these servers. */
export function valuesForConfig(
  flags: { set?: string[]; use?: string[] },
  servers: readonly CatalogServer[],
  warn: (message: string) => void,
): Record<string, string[]> {
  const values = parseSettings(flags.set);
  checkInputNames([...Object.keys(values), ...(flags.use ?? [])], servers);
  for (const [name, given] of Object.entries(values)) {
    if (given.some((value) => /^\.\.?([\\/]|$)/.test(value))) {
      warn(`${name} is a relative path, which the server reads from whatever folder the client starts it in`);
    }
    const isSecret = servers.some(({ inputs }) => own(inputs, name)?.secret);
    if (!isSecret && given.every((value) => findTokens(value).length === 0)) continue;
    throw new UsageError(
      `${name} ${isSecret ? 'is a secret' : 'was given a credential'}, and --set would write it into the config`,
      `pass it by reference, with --use ${name}`,
    );
  }
  return values;
}
