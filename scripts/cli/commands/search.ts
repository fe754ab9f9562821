import { Option } from 'commander';
import { type SearchOptions, searchCommand } from '../../features/search/command.ts';
import { EFFECTS } from '../../model/effect.ts';
import { PLATFORMS } from '../../model/platform.ts';
import { AUTH_TYPES, SAFETY_LEVELS, STATUSES } from '../../model/vocabulary.ts';
import { catalogOption, type Define, examples, formatOption, rootOption, wholeNumber } from '../command.ts';

export const define: Define = (command, terminal) => {
  command
    .argument('[words...]', 'every word must match, though a typo is forgiven; with none, everything matches')
    .addOption(rootOption())
    .addOption(catalogOption())
    .option('--tools', 'search tools in place of servers')
    .addOption(new Option('--effect <effect>', 'only tools with this effect').choices(EFFECTS).implies({ tools: true }))
    .option('--owner <owner>', 'only what this person or team owns')
    .option('--domain <id>', 'only this domain')
    .addOption(new Option('--status <status>', 'only this status').choices(Object.keys(STATUSES)))
    .addOption(new Option('--safety-level <level>', 'only this safety level').choices(Object.keys(SAFETY_LEVELS)))
    .addOption(new Option('--auth <type>', 'only this kind of auth').choices(Object.keys(AUTH_TYPES)))
    .addOption(new Option('--platform <os-arch>', 'only what runs there').choices(PLATFORMS))
    .option('--tag <word>', 'only what has this tag')
    .option('--limit <n>', 'at most this many results', wholeNumber(1))
    .addOption(formatOption('pretty', 'json', 'csv'))
    .addHelpText(
      'after',
      examples(
        'search pull requests',
        'search --safety-level low --auth none',
        'search --tools delete --effect destructive --format csv',
      ),
    )
    .action((words: string[], options: SearchOptions) => searchCommand(words, options, terminal));
};
