import { type Command, Option } from 'commander';
import { PLATFORMS } from '../model/platform.ts';
import type { Source } from '../model/types.generated.ts';
import { catalogOption, collect, rootOption } from './command.ts';

const SOURCE_TYPES: Source['type'][] = ['remote', 'npm', 'pypi', 'nuget', 'cargo', 'image', 'mcpb', 'git', 'command'];

/** Parsed by `parseSettings`, since commander would echo a malformed value, which may be a secret. */
export function setOption(): Option {
  return new Option('--set <NAME=VALUE>', "an input's value; repeat it for more").argParser(collect);
}

export function useOption(): Option {
  return new Option('--use <NAME>', 'pass an optional input by reference; repeat it for more').argParser(collect);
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

/** What `run` and `call` both take. */
export function addStartOptions(command: Command): Command {
  return command
    .addOption(rootOption())
    .addOption(catalogOption())
    .option('--env-file <file>', 'read inputs from NAME=VALUE lines')
    .addOption(setOption())
    .addOption(platformOption())
    .addOption(sourceOption())
    .option('--allow-missing', 'warn of required inputs that have no value, leave them out, and start');
}
