import { Option } from 'commander';
import { CLIENTS } from '../../clients/index.ts';
import { type ConfigCommandOptions, configCommand } from '../../features/config/command.ts';
import { catalogOption, type Define, examples, profileOption, rootOption } from '../command.ts';
import { platformOption, setOption, sourceOption, useOption } from '../input-options.ts';

export const define: Define = (command, terminal) => {
  const clientOption = new Option('--client <client>', 'whose config it is').choices(CLIENTS.map(({ id }) => id));
  command
    .argument('[ids...]', 'the servers (default: the profile, or else every server that can start)')
    .addOption(clientOption.makeOptionMandatory())
    .addOption(profileOption("add a profile's servers"))
    .addOption(platformOption())
    .addOption(sourceOption())
    .addOption(setOption())
    .addOption(useOption())
    .option('--env-file <file>', "have servers read their values from this file, not the client's references")
    .addOption(new Option('--portable', 'name no path of this machine, as an allow-list asks').conflicts('envFile'))
    .option('--registry-names', 'key servers by their names in the registry API, for Copilot\'s "registry only" policy')
    .option('--write [file]', "merge into the client's own file, or into this one")
    .option('--remove', 'take the servers out of that file')
    .addOption(rootOption())
    .addOption(catalogOption())
    .addHelpText(
      'after',
      examples(
        'config memory --client vscode',
        'config --profile finance --client codex --write',
        'config ledger --client cursor --set REGION=south --use PAGE_SIZE',
        'config memory --client zed --remove',
      ),
    )
    .action((ids: string[], options: ConfigCommandOptions) => configCommand(ids, options, terminal));
};
