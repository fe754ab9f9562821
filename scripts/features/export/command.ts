import { RosterError } from '../../core/errors.ts';
import { groupBy } from '../../core/groups.ts';
import { printable } from '../../core/printable.ts';
import { countOf, listOf, someOf } from '../../core/words.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { exportServers } from './export.ts';
import type { ExportOptions } from './job.ts';

export async function exportCommand(ids: string[], options: ExportOptions, terminal: Terminal): Promise<void> {
  const { text, files, unit, count, leftOut, losses, notes } = await exportServers(ids, options);
  for (const [message, group] of groupBy(losses, (loss) => loss.message)) {
    terminal.warn(printable(`${someOf([...new Set(group.map(({ id }) => id))])}: ${message}`));
  }
  for (const [message, group] of groupBy(leftOut, (loss) => loss.message)) {
    terminal.warn(printable(`left out ${listOf(group.map(({ id }) => id))}, because ${message}`));
  }
  if (count === 0) throw new RosterError(`no ${unit} can be written as ${options.to}`);
  for (const note of notes) terminal.notice(note);
  if (text !== undefined) terminal.print(text);
  terminal.notice(`Exported ${countOf(count, unit)}${destination(files, options.out)}; ${leftOut.length} left out.`);
}

function destination(files: readonly string[], out: string | undefined): string {
  if (files.length === 0) return '';
  return files.length === 1 ? ` to ${files[0]}` : ` to ${out}, in ${countOf(files.length, 'file')}`;
}
