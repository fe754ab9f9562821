import type { Source } from '../types.generated.ts';
import { THIS_TOOL } from '../vocabulary.ts';
import { isProjectFile } from './folders.ts';
import { programName, withoutCmd } from './invocation.ts';
import { flatArguments } from './source-values.ts';

/** How another program starts this tool. */
export interface Launcher {
  /** The executable and its first arguments: `['mcp-roster']`, or the absolute paths of Node and of the script. */
  command: readonly [string, ...string[]];
  /** `['--root', folder]` or `['--catalog', fileOrUrl]`. */
  locator: readonly string[];
  /** Variables that it needs, whatever it starts. */
  env?: Readonly<Record<string, string>>;
}

export function isThisTool(source: Source): source is Extract<Source, { type: 'command' }> {
  return source.type === 'command' && source.command === THIS_TOOL;
}

export function isGateway(source: Source): boolean {
  return isThisTool(source) && source.args?.[0] === 'gateway';
}

/** This tool as every machine has it: by its name on the PATH, and reading a published catalog. */
export function portableLauncher(catalogUrl: string): Launcher {
  return { command: [THIS_TOOL], locator: ['--catalog', catalogUrl] };
}

/** The executable that starts this tool with `args`, and the words that go before and after them. */
export function wordsAround(
  launcher: Launcher,
  args: readonly string[],
): { command: string; before: readonly string[]; after: readonly string[] } {
  const [command, ...script] = launcher.command;
  const hasLocator = args.some((word) => /^--(root|catalog)(=|$)/.test(word));
  // Node acts on an --env-file even after the script's name, unless "--" comes first.
  const needsSeparator = script.length > 0 && args.some((word) => word.startsWith('--env-file'));
  return { command, before: needsSeparator ? ['--', ...script] : script, after: hasLocator ? [] : launcher.locator };
}

/** A command line that starts this tool, as `config` writes one. */
export interface Launch {
  /** The script, where it is started by its path. */
  script?: string;
  command: string;
  /** The words after the command, less those below. */
  args: string[];
  locator?: ['--root' | '--catalog', string];
}

/** The inverse of `wordsAround`, for a source as a client's file has it. */
export function readLaunch(source: Source): Launch | undefined {
  if (source.type !== 'command') return undefined;
  const words = withoutCmd([source.command, ...flatArguments(source.args)]);
  const [program = '', ...rest] = words;
  const isByName = programName(program) === THIS_TOOL && !isProjectFile(program);
  if (rest[0] === '--') rest.shift();
  const script =
    programName(program) === 'node' && /[\\/]dist[\\/]cli\.js$/.test(rest[0] ?? '') ? rest.shift() : undefined;
  const [command = '', ...given] = rest.flatMap((word) => /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? [word]);
  const launch: Launch = { script, command, args: [] };
  for (let word = given.shift(); word !== undefined; word = given.shift()) {
    if (word === '--root' || word === '--catalog') launch.locator = [word, given.shift() ?? ''];
    else if (word === '--env-file') given.shift();
    else launch.args.push(word);
  }
  // Other programs have a dist/cli.js too.
  return isByName || (script !== undefined && launch.locator) ? launch : undefined;
}
