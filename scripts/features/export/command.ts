import { RosterError } from '../../core/errors.ts';
import { groupBy } from '../../core/groups.ts';
import { printable } from '../../core/printable.ts';
import { countOf, listOf, someOf } from '../../core/words.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { type ExportOptions, exportServers } from './export.ts';

export async function exportCommand(ids: string[], options: ExportOptions, terminal: Terminal): Promise<void> {
  const { text, files, unit, count, leftOut, losses } = await exportServers(ids, options);
  for (const [message, group] of groupBy(losses, (loss) => loss.message)) {
    terminal.warn(printable(`${someOf(group.map(({ id }) => id))}: ${message}`));
  }
  for (const [message, group] of groupBy(leftOut, (loss) => loss.message)) {
    terminal.warn(printable(`left out ${listOf(group.map(({ id }) => id))}, because ${message}`));
  }
  if (count === 0) throw new RosterError(`no ${unit} can be written as ${options.to}`);
  if (text !== undefined) terminal.print(text);
  terminal.notice(`Exported ${countOf(count, unit)}${destination(files, options.out)}; ${leftOut.length} left out.`);
}

function destination(files: readonly string[], out: string | undefined): string {
  if (files.length === 0) return '';
  return files.length === 1 ? ` to ${files[0]}` : ` to ${out}, in ${countOf(files.length, 'file')}`;
}
