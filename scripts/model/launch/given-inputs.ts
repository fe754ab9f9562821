import { UsageError } from '../../core/errors.ts';
import { didYouMean } from '../../core/suggest.ts';
import { listOf } from '../../core/words.ts';
import type { Platform, Source } from '../types.generated.ts';

/** The options with which a user chooses a source and gives its inputs. */
export interface InputOptions {
  set?: string[];
  platform?: Platform;
  source?: Source['type'];
}

/** The values of `--set` by input, in the order given. */
export function parseSettings(settings: readonly string[] = []): Record<string, string[]> {
  const values = new Map<string, string[]>();
  for (const setting of settings) {
    const [, name, value = ''] = /^([A-Za-z_][\w-]*)=(.*)$/s.exec(setting) ?? [];
    if (name === undefined) throw new UsageError('--set takes NAME=VALUE', 'for example: --set REGION=north');
    values.set(name, [...(values.get(name) ?? []), value]);
  }
  return Object.fromEntries(values);
}

/** Refuses a name that is no input of these servers: a mistyped one would otherwise do nothing. */
export function checkInputNames(
  names: Iterable<string>,
  servers: readonly { id: string; inputs?: Readonly<Record<string, unknown>> }[],
): void {
  const known = new Set(servers.flatMap((server) => Object.keys(server.inputs ?? {})));
  for (const name of names) {
    if (known.has(name)) continue;
    const owner = servers.length === 1 ? servers[0]?.id : 'these servers';
    const listed = known.size > 0 && known.size <= 10 ? `use ${listOf(known, 'or')}` : undefined;
    throw new UsageError(`${name} is not an input of ${owner}`, didYouMean(name, [...known]) ?? listed);
  }
}
