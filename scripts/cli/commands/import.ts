import { Option } from 'commander';
import { groupByMessage, someOf } from '../../core/groups.ts';
import { formatJson } from '../../core/json.ts';
import { oneLine, printable } from '../../core/printable.ts';
import { countOf, listOf } from '../../core/suggest.ts';
import type { Diagnostic } from '../../documents/diagnostic.ts';
import type { Classification } from '../../features/import/classify.ts';
import { type ImportOptions, type ImportResult, importFiles } from '../../features/import/import.ts';
import type { Domain } from '../../model/types.generated.ts';
import { SAFETY_LEVELS, STATUSES } from '../../model/vocabulary.ts';
import { canPrompt, notice, print } from '../../terminal/terminal.ts';
import { type Define, examples, formatOption, rootOption } from '../command.ts';
import { fromOption } from '../from-option.ts';

export const define: Define = (command) => {
  command
    .argument('<paths...>', 'files, folders or saved pages of a registry API')
    .addOption(rootOption())
    .addOption(fromOption())
    .option('--domain <id>', 'for servers with no category, or one outside the taxonomy')
    .option('--add-domains', 'add categories that are outside the taxonomy to it')
    .addOption(new Option('--status <status>', 'for servers that state none').choices(Object.keys(STATUSES)))
    .addOption(new Option('--safety-level <level>', 'for new servers').choices(Object.keys(SAFETY_LEVELS)))
    .option('--dry-run', 'report what would happen, and write nothing')
    .addOption(formatOption('pretty', 'json'))
    .addHelpText(
      'after',
      examples(
        'import .vscode/mcp.json --domain code --status testing --safety-level high',
        'import mcp-registry/servers --add-domains --status experimental --safety-level high --dry-run',
      ),
    )
    .action(async (paths: string[], options: ImportOptions & { format: 'pretty' | 'json' }) => {
      const result = await importFiles(paths, { ...options, ask: canPrompt() ? ask : undefined });
      if (options.format === 'json') print(formatJson(result));
      else printResult(result, options.dryRun);
      if (result.refused.length > 0) process.exitCode = 1;
    });
};

async function ask(missing: (keyof Classification)[], domains: readonly Domain[]): Promise<Classification> {
  const { askChoice } = await import('../../terminal/prompts.ts');
  const answers: Classification = {};
  const names = Object.fromEntries(domains.map(({ id, name }) => [id, oneLine(name)]));
  if (missing.includes('domain'))
    answers.domain = await askChoice('Which domain, for servers that have none that fits?', names);
  if (missing.includes('status'))
    answers.status = await askChoice('Which status, for servers that state none?', STATUSES);
  if (missing.includes('safetyLevel')) answers.safetyLevel = await askChoice('How risky are they?', SAFETY_LEVELS);
  return answers;
}

// No code frames: a file that is being imported may hold credentials that nothing marks as such.
function printResult(
  { imported, updated, unchanged, refused, added_domains, diagnostics }: ImportResult,
  dryRun = false,
): void {
  const headingOf = ({ severity, rule, message }: Diagnostic): string => printable(`${severity}[${rule}]: ${message}`);
  for (const [heading, group] of groupByMessage(diagnostics, headingOf)) {
    notice(
      `${heading}\n  --> ${printable(someOf(group.map(({ file, line, column }) => `${file}:${line}:${column}`)))}`,
    );
  }
  const isUpdate = new Set(updated);
  const lines = [
    ...imported.map((id) => `${isUpdate.has(id) ? 'updated ' : 'new     '} ${id}`),
    ...refused.map(({ source, reason }) => printable(`refused  ${source}: ${reason}`)),
    ...(added_domains.length > 0 ? [`New domains: ${listOf(added_domains)}`] : []),
    `${countOf(imported.length + unchanged.length + refused.length, 'server')}: ${imported.length} imported, ${unchanged.length} unchanged, ${refused.length} refused.`,
    ...(dryRun ? ['This was a dry run: nothing was written.'] : []),
  ];
  print(`${lines.join('\n')}\n`);
  if (imported.length > 0 && !dryRun)
    notice('Review the entries, then run: mcp-roster validate && mcp-roster generate');
}
