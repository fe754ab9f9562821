import { Option } from 'commander';
import { type AddOptions, addCommand } from '../../features/add/command.ts';
import { AUTH_TYPES, SAFETY_LEVELS, STATUSES } from '../../model/vocabulary.ts';
import { collect, type Define, examples, minAgeOption, rootOption } from '../command.ts';

export const define: Define = (command, terminal) => {
  command
    .argument('<server>', 'npm:NAME, pypi:NAME, image:REF or a URL to look up; or an id, to work offline')
    .addOption(rootOption())
    .option('--id <id>', 'the id of a server that is looked up (default: from its name)')
    .addOption(minAgeOption())
    .option('--index <url>', 'the index of an npm or PyPI package, if not the default one')
    .option('--bin <name>', "the package's executable, where it has several")
    .option('--name <text>', 'a name for people (default: the id)')
    .option('--description <text>', 'what it does')
    .option('--domain <id>', 'a domain from the taxonomy')
    .addOption(
      new Option(
        '--status <status>',
        'how far along it is (default: experimental after a lookup, stub without a source)',
      ).choices(Object.keys(STATUSES)),
    )
    .addOption(new Option('--safety-level <level>', 'how risky it is').choices(Object.keys(SAFETY_LEVELS)))
    .option('--npm <package@version>', 'start it from an npm package')
    .option('--pypi <package@version>', 'start it from a PyPI package')
    .option('--image <name:tag>', 'start it from a container image')
    .option('--url <url>', 'reach it at this address')
    .option('--command <executable>', 'start an installed program')
    .option('--scaffold', 'write a working TypeScript server in servers/<id>/, and start that')
    .option('--arg <argument>', 'an argument, which may use ${NAME} (repeatable)', collect)
    .option('--env <NAME>', 'an environment variable that users supply (repeatable)', collect)
    .option('--secret <NAME>', 'the same, for a secret (repeatable)', collect)
    .option('--header <"Name: value">', 'a header for --url, which may use ${NAME} (repeatable)', collect)
    .addOption(new Option('--auth <type>', 'how users prove who they are').choices(Object.keys(AUTH_TYPES)))
    .option('--repository <url>', 'where its code lives')
    .option('--tag <word>', 'a word to find it by (repeatable)', collect)
    .addHelpText(
      'after',
      examples(
        'add npm:@modelcontextprotocol/server-memory --domain data --safety-level low',
        'add https://wiki.example.com/mcp',
        'add wiki',
        'add word-count --scaffold --description "Counts words." --domain general --safety-level low',
        'add wiki --description "Searches the team wiki." --domain notes --status active --safety-level medium --url https://wiki.example.com/mcp --auth oauth',
      ),
    )
    .action((what: string, given: AddOptions) => addCommand(what, given, terminal));
};
