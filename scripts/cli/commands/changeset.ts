import { changesetCommand } from '../../features/changeset/command.ts';
import { type Define, examples, rootOption } from '../command.ts';

export const define: Define = (command, terminal) => {
  command
    .argument('[arguments...]', "changesets' own command and flags (default: ask for a new changeset)")
    .addOption(rootOption())
    .allowUnknownOption()
    .addHelpText('after', examples('changeset', 'changeset status', 'changeset version'))
    .action((args: string[], options: { root?: string }) => changesetCommand(args, options, terminal));
};
