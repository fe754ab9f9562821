import { type OutdatedOptions, outdatedCommand } from '../../features/outdated/command.ts';
import { type Define, examples, formatOption, minAgeOption, rootOption } from '../command.ts';

export const define: Define = (command, terminal) => {
  command
    .argument('[ids...]', 'the servers to look up (default: all that are in use)')
    .addOption(minAgeOption())
    .addOption(formatOption('pretty', 'json'))
    .addOption(rootOption())
    .addHelpText('after', examples('outdated', 'outdated memory --min-age 0 --format json'))
    .action((ids: string[], options: OutdatedOptions) => outdatedCommand(ids, options, terminal));
};
