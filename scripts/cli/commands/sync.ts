import { Option } from 'commander';
import { CLIENTS } from '../../clients/index.ts';
import { type SyncOptions, syncCommand } from '../../features/sync/command.ts';
import { catalogOption, type Define, examples, profileOption, rootOption } from '../command.ts';
import { setOption, useOption } from '../input-options.ts';

export const define: Define = (command, terminal) => {
  const clientOption = new Option('--client <client...>', 'whose files to keep in step (default: each that has one)');
  command
    .addOption(clientOption.choices(CLIENTS.map(({ id }) => id)))
    .addOption(profileOption("only a profile's servers"))
    .addOption(setOption())
    .addOption(useOption())
    .option('--adopt', 'also take over listed servers that you set up yourself')
    .addOption(new Option('--check', 'change nothing, and exit 1 if a file is out of step').conflicts('dryRun'))
    .option('--dry-run', 'change nothing, and say what would change')
    .option('--forget', 'start without the options that were remembered for this folder')
    .addOption(rootOption())
    .addOption(catalogOption())
    .addHelpText(
      'after',
      examples(
        'sync --catalog https://mcp.example.com/catalog.json --client claude-code codex',
        'sync',
        'sync --check',
      ),
    )
    .action((options: SyncOptions) => syncCommand(options, terminal));
};
