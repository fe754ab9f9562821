import { InvalidArgumentError, Option } from 'commander';
import { exportCommand } from '../../features/export/command.ts';
import type { ExportOptions } from '../../features/export/export.ts';
import { FORMATS, namesOf } from '../../formats/index.ts';
import { catalogOption, type Define, examples, rootOption } from '../command.ts';

function namespace(text: string): string {
  if (/^[a-zA-Z0-9.-]{1,99}$/.test(text)) return text;
  throw new InvalidArgumentError('Give a reverse-DNS name such as com.example.');
}

export const define: Define = (command, terminal) => {
  const writable = namesOf(FORMATS.filter(({ writer }) => writer));
  command
    .argument('[ids...]', 'the servers (default: all)')
    .addOption(new Option('--to <format>', 'the format to write').choices(writable).makeOptionMandatory())
    .option('--profile <name>', "a profile's servers")
    .option('--out <path>', 'the file to write, or for server-json the folder (default: stdout)')
    .option('--namespace <name>', "server-json: for servers with no official_name (default: the registry's)", namespace)
    .option('--official', 'server-json: for publishing to the official registry, which refuses "architecture"')
    .addOption(rootOption())
    .addOption(catalogOption())
    .addHelpText('after', examples('export --to server-json --out official', 'export github --to mcp-servers'))
    .action((ids: string[], options: ExportOptions) => exportCommand(ids, options, terminal));
};
