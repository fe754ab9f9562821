import { type RunOptions, runCommand } from '../../features/run/command.ts';
import { catalogOption, type Define, examples, rootOption } from '../command.ts';
import { platformOption, setOption, sourceOption } from '../input-options.ts';

export const define: Define = (command, terminal) => {
  command
    .argument('<id>', 'the server')
    .addOption(rootOption())
    .addOption(catalogOption())
    .option('--env-file <file>', 'read inputs from NAME=VALUE lines')
    .addOption(setOption())
    .addOption(platformOption())
    .addOption(sourceOption())
    .option('--allow-missing', 'warn of required inputs that have no value, leave them out, and start')
    .option('--dry-run', 'print the steps, with secrets masked, and do none of them')
    .addHelpText('after', examples('run memory', 'run github --env-file .env', 'run github --source image --dry-run'))
    .action((id: string, options: RunOptions) => runCommand(id, options, terminal));
};
