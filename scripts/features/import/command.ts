import { groupBy } from '../../core/groups.ts';
import { formatJson } from '../../core/json.ts';
import { oneLine, printable } from '../../core/printable.ts';
import { countOf, listOf, someOf } from '../../core/words.ts';
import type { Diagnostic } from '../../documents/diagnostic.ts';
import type { Domain } from '../../model/types.generated.ts';
import { SAFETY_LEVELS, STATUSES } from '../../model/vocabulary.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import type { Classification } from './classify.ts';
import { type ImportOptions, type ImportResult, importFiles } from './import.ts';

export interface ImportCommandOptions extends ImportOptions {
  format: 'pretty' | 'json';
}

export async function importCommand(paths: string[], options: ImportCommandOptions, terminal: Terminal): Promise<void> {
  const result = await importFiles(paths, {
    ...options,
    ask: terminal.canPrompt ? (missing, domains) => ask(terminal, missing, domains) : undefined,
  });
  if (options.format === 'json') terminal.print(formatJson(result));
  else printResult(terminal, result, options.dryRun);
  if (result.refused.length > 0) terminal.exitCode = 1;
}

async function ask(
  terminal: Terminal,
  missing: (keyof Classification)[],
  domains: readonly Domain[],
): Promise<Classification> {
  const { askChoice } = await import('../../terminal/prompts.ts');
  const answers: Classification = {};
  const names = Object.fromEntries(domains.map(({ id, name }) => [id, oneLine(name)]));
  if (missing.includes('domain'))
    answers.domain = await askChoice(terminal, 'Which domain, for servers that have none that fits?', names);
  if (missing.includes('status'))
    answers.status = await askChoice(terminal, 'Which status, for servers that state none?', STATUSES);
  if (missing.includes('safetyLevel'))
    answers.safetyLevel = await askChoice(terminal, 'How risky are they?', SAFETY_LEVELS);
  return answers;
}

// No code frames: a file that is being imported may hold credentials that nothing marks as such.
function printResult(
  terminal: Terminal,
  { imported, updated, unchanged, refused, added_domains, diagnostics }: ImportResult,
  dryRun = false,
): void {
  const headingOf = ({ severity, rule, message }: Diagnostic): string => printable(`${severity}[${rule}]: ${message}`);
  for (const [heading, group] of groupBy(diagnostics, headingOf)) {
    terminal.notice(
      `${heading}\n  --> ${printable(someOf(group.map(({ file, line, column }) => `${file}:${line}:${column}`)))}`,
    );
  }
  const isUpdate = new Set(updated);
  const lines = imported.map((id) => `${isUpdate.has(id) ? 'updated ' : 'new     '} ${id}`);
  for (const { source, reason } of refused) lines.push(printable(`refused  ${source}: ${reason}`));
  if (added_domains.length > 0) lines.push(`New domains: ${listOf(added_domains)}`);
  const total = countOf(imported.length + unchanged.length + refused.length, 'server');
  lines.push(`${total}: ${imported.length} imported, ${unchanged.length} unchanged, ${refused.length} refused.`);
  if (dryRun) lines.push('This was a dry run: nothing was written.');
  terminal.print(`${lines.join('\n')}\n`);
  if (imported.length > 0 && !dryRun)
    terminal.notice('Review the entries, then run: mcp-roster validate && mcp-roster generate');
}
