import { Option } from 'commander';
import { type RunOptions, runCommand } from '../../features/run/command.ts';
import { type Define, examples } from '../command.ts';
import { addStartOptions } from '../input-options.ts';

export const define: Define = (command, terminal) => {
  addStartOptions(command.argument('<id>', 'the server')).option(
    '--dry-run',
    'print the steps, with secrets masked, and do none of them',
  );
  const others = command.options.map((option) => option.attributeName());
  command
    .addOption(new Option('--metadata <file>', 'start a server from what resolve wrote').conflicts(others))
    .addHelpText(
      'after',
      examples(
        'run memory',
        'run github --env-file .env',
        'run github --source image --dry-run',
        'run notes --metadata metadata.json',
      ),
    )
    .action((id: string, options: RunOptions) => runCommand(id, options, terminal));
};
