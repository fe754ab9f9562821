import { InvalidArgumentError, Option } from 'commander';
import { RosterError, UsageError } from '../../core/errors.ts';
import { groupByMessage, someOf } from '../../core/groups.ts';
import { printable } from '../../core/printable.ts';
import { countOf, listOf } from '../../core/suggest.ts';
import { EXPORT_FORMATS, type ExportOptions, exportServers } from '../../features/export/export.ts';
import { notice, print, warn } from '../../terminal/terminal.ts';
import { catalogOption, type Define, examples, rootOption } from '../command.ts';

function namespace(text: string): string {
  if (/^[a-zA-Z0-9.-]{1,99}$/.test(text)) return text;
  throw new InvalidArgumentError('Give a reverse-DNS name such as com.example.');
}

export const define: Define = (command) => {
  command
    .argument('[ids...]', 'the servers (default: all)')
    .addOption(new Option('--to <format>', 'the format to write').choices(EXPORT_FORMATS).makeOptionMandatory())
    .option('--profile <name>', "a profile's servers")
    .option('--out <path>', 'the file to write, or for server-json the folder (default: stdout)')
    .option('--namespace <name>', "server-json: for servers with no official_name (default: the registry's)", namespace)
    .option('--official', 'server-json: for publishing to the official registry, which refuses "architecture"')
    .addOption(rootOption())
    .addOption(catalogOption())
    .addHelpText('after', examples('export --to server-json --out official', 'export github --to mcp-servers'))
    .action(async (ids: string[], options: ExportOptions) => {
      if (options.to !== 'server-json' && (options.official || options.namespace !== undefined)) {
        throw new UsageError('--official and --namespace go with --to server-json');
      }
      const { text, files, count, leftOut, losses } = await exportServers(ids, options);
      for (const [message, group] of groupByMessage(losses, (loss) => loss.message)) {
        warn(printable(`${someOf(group.map(({ id }) => id))}: ${message}`));
      }
      for (const [message, group] of groupByMessage(leftOut, (loss) => loss.message)) {
        warn(printable(`left out ${listOf(group.map(({ id }) => id))}, because ${message}`));
      }
      const noun = options.to === 'tools-registry' ? 'tool' : 'server';
      if (count === 0) throw new RosterError(`no ${noun} can be written as ${options.to}`);
      if (text !== undefined) print(text);
      const where =
        text === undefined
          ? ` to ${files.length === 1 ? files[0] : `${options.out}, in ${countOf(files.length, 'file')}`}`
          : '';
      notice(`Exported ${countOf(count, noun)}${where}; ${leftOut.length} left out.`);
    });
};
