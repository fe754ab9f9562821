import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { packageRoot } from '../core/package.ts';
import type { Terminal } from '../terminal/terminal.ts';

/** What a file in commands/ exports: it adds its arguments, options, examples and action to its command. */
export type Define = (command: Command, terminal: Terminal) => void;

export function rootOption(): Option {
  return new Option('--root <dir>', 'the registry (default: the nearest folder upward that has registry/)');
}

export function catalogOption(): Option {
  const description = 'read a published catalog instead of a checkout; "builtin" is the one in this package';
  return new Option('--catalog <file|url>', description).argParser((location) =>
    location === 'builtin' ? join(packageRoot, 'generated', 'catalog.json') : location,
  );
}

export function profileOption(description: string): Option {
  return new Option('--profile <name>', `${description}; repeat it for more`).argParser(collect);
}

export function minAgeOption(): Option {
  const description = 'pass over versions younger than this (default: updates.min_age_days, or 3)';
  return new Option('--min-age <days>', description).argParser(wholeNumber(0));
}

/** `--format`, where the first choice is the default. */
export function formatOption(...choices: [string, ...string[]]): Option {
  return new Option('--format <format>', 'how to print the result').choices(choices).default(choices[0]);
}

/** The argument parser of an option that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The argument parser of an option that takes a whole number. */
export function wholeNumber(minimum: number, maximum = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= minimum && Number(text) <= maximum) return Number(text);
    throw new InvalidArgumentError(
      `Give a whole number from ${minimum}${maximum < Number.MAX_SAFE_INTEGER ? ` to ${maximum}` : ''}.`,
    );
  };
}

/** Help text for `addHelpText('after', …)`. Each line is what follows the executable's name. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  mcp-roster ${line}`).join('\n')}`;
}
