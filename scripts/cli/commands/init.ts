import { type InitOptions, initCommand } from '../../features/init/command.ts';
import { type Define, examples } from '../command.ts';

export const define: Define = (command, terminal) => {
  command
    .argument('[dir]', 'the folder, which is made if need be (default: this one)')
    .option('--root <dir>', 'the same as the argument')
    .option('--tool <spec>', 'the npm dependency on mcp-roster, such as a git URL (default: a tarball kept in vendor/)')
    .option('--update', "bring an existing registry's workflows, scripts and copy of the tool up to date")
    .option('--force', 'with --update, replace workflows that you have edited too')
    .addHelpText(
      'after',
      examples(
        'init our-registry',
        'init our-registry --update',
        'init --tool git+https://git.example.com/tools/mcp-roster.git#v1.0.0',
      ),
    )
    .action((dir: string | undefined, options: InitOptions) => initCommand(dir, options, terminal));
};
