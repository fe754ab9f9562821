import { InvalidArgumentError, Option } from 'commander';
import { DEFAULT_JOBS, type ProbeFlags, type Shard } from '../../features/probe/request.ts';
import { type Define, examples, formatOption, rootOption, wholeNumber } from '../command.ts';
import { setOption, sourceOption } from '../input-options.ts';

const DAY_SECONDS = 86_400;

function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Give I/N, with I from 1 to N, such as 2/4.');
}

function parseSeconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= DAY_SECONDS) return Number(text);
  throw new InvalidArgumentError(`Give a number of seconds above 0, up to ${DAY_SECONDS}.`);
}

export const define: Define = (command, terminal) => {
  command
    .argument('[ids...]', 'the servers to probe')
    .addOption(new Option('--all', 'probe every server').conflicts('changedSince'))
    .option('--changed-since <ref>', 'probe the servers that differ from a git branch, tag or commit')
    .option('--shard <I/N>', 'probe only the Ith of N equal parts of those', parseShard)
    .option('--write', 'update the lock of each server that works')
    .option('--timeout <seconds>', "the limit for each step (default: the entry's startup_timeout)", parseSeconds)
    .option('--env-file <file>', 'read inputs from a dotenv file; the environment wins')
    .addOption(setOption())
    .addOption(sourceOption())
    .option('--every-source', 'try all the sources of a server, not only the first that can be tried')
    .option('--allow-outage', 'report a remote that is unreachable or times out, without failing')
    .option('--jobs <count>', 'how many servers to probe at once', wholeNumber(1, 256), DEFAULT_JOBS)
    .addOption(formatOption('pretty', 'json', 'github'))
    .addOption(rootOption())
    .addHelpText(
      'after',
      `\nThis runs the servers' own code on this machine.\n${examples(
        'probe memory',
        'probe filesystem --set FILESYSTEM_DIRECTORIES=. --write',
        'probe --changed-since main',
        'probe --all --shard 1/4 --format json',
      )}`,
    )
    .action(async (ids: string[], flags: ProbeFlags) => {
      // The SDK is slow to load, and --help should not wait for it.
      const { probeCommand } = await import('../../features/probe/command.ts');
      await probeCommand(ids, flags, terminal);
    });
};
