import { Option } from 'commander';
import { type DiffOptions, diffCommand } from '../../features/diff/command.ts';
import { type Define, examples, formatOption, rootOption } from '../command.ts';

export const define: Define = (command, terminal) => {
  command
    .addOption(rootOption())
    .requiredOption('--base <ref|catalog>', 'a git branch, tag or commit, or the path or URL of a catalog.json')
    .addOption(
      new Option('--fail-on <class>', 'exit 1 on a change of this class or worse').choices(['breaking', 'review']),
    )
    .option('--changeset', 'write a changeset with the bump and the list of changes')
    .option('--require-changeset', 'exit 1 on a breaking change that has no major changeset')
    .addOption(formatOption('pretty', 'json', 'markdown'))
    .addHelpText(
      'after',
      examples(
        'diff --base main',
        'diff --base main --changeset',
        'diff --base origin/main --require-changeset --format markdown',
        'diff --base released/catalog.json --fail-on breaking',
      ),
    )
    .action((options: DiffOptions) => diffCommand(options, terminal));
};
