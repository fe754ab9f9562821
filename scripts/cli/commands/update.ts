import { Option } from 'commander';
import type { UpdateOptions } from '../../features/update/command.ts';
import { type Define, examples, formatOption, minAgeOption, rootOption, wholeNumber } from '../command.ts';
import { setOption } from '../input-options.ts';

export const define: Define = (command, terminal) => {
  command
    .argument('[ids...]', 'the servers to update')
    .option('--all', 'update every server that is in use')
    .addOption(
      new Option('--to <version>', 'move one server to this version, tag, digest or commit').conflicts('minAge'),
    )
    .addOption(minAgeOption())
    .option('--dry-run', 'say what would move; start and write nothing')
    .addOption(new Option('--save-proof <dir>', 'try one server, and write only this folder').conflicts('dryRun'))
    .addOption(
      new Option('--from-proof <dir>', 'update one server from such a folder, and start nothing').conflicts([
        'dryRun',
        'saveProof',
      ]),
    )
    .option(
      '--timeout <seconds>',
      "the limit for each step (default: the entry's startup_timeout)",
      wholeNumber(1, 86_400),
    )
    .option('--env-file <file>', 'read inputs from a dotenv file; the environment wins')
    .addOption(setOption())
    .option('--jobs <count>', 'how many servers to try at once', wholeNumber(1, 256), 4)
    .addOption(formatOption('pretty', 'json'))
    .addOption(rootOption())
    .addHelpText(
      'after',
      `\nThis runs the new versions' own code on this machine.\n${examples('update memory', 'update --all --dry-run', 'update memory --to latest')}`,
    )
    .action(async (ids: string[], options: UpdateOptions) => {
      // The SDK is slow to load, and --help should not wait for it.
      const { updateCommand } = await import('../../features/update/command.ts');
      await updateCommand(ids, options, terminal);
    });
};
