import { Option } from 'commander';
import { type AddToolOptions, addToolCommand } from '../../features/add-tool/command.ts';
import { SAFETY_LEVELS, STATUSES } from '../../model/vocabulary.ts';
import { type Define, examples, rootOption } from '../command.ts';

export const define: Define = (command, terminal) => {
  command
    .argument('<id>', "the tool's id; what follows its last dot is the name that its server lists")
    .addOption(rootOption())
    .addOption(new Option('--server <id>', 'its server (default: the one that the id starts with)').conflicts('path'))
    .option('--path <dir>', "its server's folder, from the registry root, for a server that has no entry")
    .option('--name <text>', 'a name for people (default: from the id)')
    .option('--description <text>', "what it does (default: from its server's lock or entry)")
    .option('--domain <id>', "a domain from the taxonomy (default: its server's)")
    .addOption(
      new Option('--status <status>', "how far along it is (default: its server's, or else stub)").choices(
        Object.keys(STATUSES),
      ),
    )
    .addOption(
      new Option('--safety-level <level>', "how risky it is (default: its server's)").choices(
        Object.keys(SAFETY_LEVELS),
      ),
    )
    .addHelpText(
      'after',
      examples(
        'add-tool ledger.post_entry --description "Posts an entry." --safety-level high',
        'add-tool tides.forecast --path servers/tides --description "Gives high and low water." --domain data --safety-level low',
      ),
    )
    .action((id: string, given: AddToolOptions) => addToolCommand(id, given, terminal));
};
