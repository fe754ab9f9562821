import { RosterError, UsageError } from '../../core/errors.ts';
import { groupBy } from '../../core/groups.ts';
import { printable } from '../../core/printable.ts';
import { countOf, listOf, someOf } from '../../core/words.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { type ExportOptions, exportServers } from './export.ts';

export async function exportCommand(ids: string[], options: ExportOptions, terminal: Terminal): Promise<void> {
  if (options.to !== 'server-json' && (options.official || options.namespace !== undefined)) {
    throw new UsageError('--official and --namespace go with --to server-json');
  }
  const { text, files, count, leftOut, losses } = await exportServers(ids, options);
  for (const [message, group] of groupBy(losses, (loss) => loss.message)) {
    terminal.warn(printable(`${someOf(group.map(({ id }) => id))}: ${message}`));
  }
  for (const [message, group] of groupBy(leftOut, (loss) => loss.message)) {
    terminal.warn(printable(`left out ${listOf(group.map(({ id }) => id))}, because ${message}`));
  }
  const noun = options.to === 'tools-registry' ? 'tool' : 'server';
  if (count === 0) throw new RosterError(`no ${noun} can be written as ${options.to}`);
  if (text !== undefined) terminal.print(text);
  const where =
    text === undefined
      ? ` to ${files.length === 1 ? files[0] : `${options.out}, in ${countOf(files.length, 'file')}`}`
      : '';
  terminal.notice(`Exported ${countOf(count, noun)}${where}; ${leftOut.length} left out.`);
}
