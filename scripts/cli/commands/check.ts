import { Option } from 'commander';
import type { CheckOptions } from '../../features/check/command.ts';
import { PARTS } from '../../features/check/outcome.ts';
import { type Define, examples, formatOption, rootOption } from '../command.ts';

export const define: Define = (command, terminal) => {
  command
    .option('--base <ref>', "the branch to compare with (default: the remote's default branch, else main or master)")
    .option('--write', 'first update the locks of changed servers, generated/ and the changeset')
    .option('--no-probe', 'start and contact no server')
    .addOption(new Option('--only <job>', 'do what one job of the workflow does').choices(PARTS).conflicts('write'))
    .addOption(formatOption('pretty', 'json', 'github'))
    .addOption(rootOption())
    .addHelpText(
      'after',
      `\nThis runs the changed servers' own code on this machine.\n${examples('check', 'check --write', 'check --base origin/main --no-probe')}`,
    )
    .action(async (options: CheckOptions) => {
      // The SDK is slow to load, and --help should not wait for it.
      const { checkCommand } = await import('../../features/check/command.ts');
      await checkCommand(options, terminal);
    });
};
