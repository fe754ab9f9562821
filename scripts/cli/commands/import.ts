import { Option } from 'commander';
import { type ImportCommandOptions, importCommand } from '../../features/import/command.ts';
import { SAFETY_LEVELS, STATUSES } from '../../model/vocabulary.ts';
import { type Define, examples, formatOption, rootOption } from '../command.ts';
import { fromOption } from '../from-option.ts';

export const define: Define = (command, terminal) => {
  command
    .argument('<paths...>', 'files, folders or saved pages of a registry API')
    .addOption(rootOption())
    .addOption(fromOption())
    .option('--domain <id>', 'for servers with no category, or one outside the taxonomy')
    .option('--add-domains', 'add categories that are outside the taxonomy to it')
    .addOption(new Option('--status <status>', 'for servers that state none').choices(Object.keys(STATUSES)))
    .addOption(new Option('--safety-level <level>', 'for new servers').choices(Object.keys(SAFETY_LEVELS)))
    .option('--dry-run', 'report what would happen, and write nothing')
    .addOption(formatOption('pretty', 'json'))
    .addHelpText(
      'after',
      examples(
        'import .vscode/mcp.json --domain code --status testing --safety-level high',
        'import mcp-registry/servers --add-domains --status experimental --safety-level high --dry-run',
      ),
    )
    .action((paths: string[], options: ImportCommandOptions) => importCommand(paths, options, terminal));
};
