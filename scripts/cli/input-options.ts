import { Option } from 'commander';
import { UsageError } from '../core/errors.ts';
import { didYouMean, listOf } from '../core/suggest.ts';
import { PLATFORMS } from '../model/platform.ts';
import type { Platform, Source } from '../model/types.generated.ts';
import { collect } from './command.ts';

const SOURCE_TYPES: Source['type'][] = ['remote', 'npm', 'pypi', 'nuget', 'cargo', 'image', 'mcpb', 'git', 'command'];

/** What commander makes of the three options below. */
export interface InputOptions {
  set?: string[];
  platform?: Platform;
  source?: Source['type'];
}

/** Parsed by `parseSettings`, since commander would echo a malformed value, which may be a secret. */
export function setOption(): Option {
  return new Option('--set <NAME=VALUE>', "an input's value; repeat it for more").argParser(collect);
}

export function platformOption(): Option {
  return new Option('--platform <os-arch>', 'choose the source for this platform (default: this machine)').choices(
    PLATFORMS,
  );
}

export function sourceOption(): Option {
  return new Option('--source <type>', 'use a source of this type (default: the first that fits)').choices(
    SOURCE_TYPES,
  );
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
