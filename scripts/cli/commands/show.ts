import { type ShowOptions, showCommand } from '../../features/show/command.ts';
import { catalogOption, type Define, examples, formatOption, rootOption } from '../command.ts';

export const define: Define = (command, terminal) => {
  command
    .description('print one server, or one tool, in full')
    .argument('<id>', 'a server id, a former one, or a tool id')
    .addOption(rootOption())
    .addOption(catalogOption())
    .addOption(formatOption('pretty', 'json'))
    .addHelpText('after', examples('show github', 'show memory.read_graph --format json'))
    .action((id: string, options: ShowOptions) => showCommand(id, options, terminal));
};
