import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readJson, roster, type Trial } from '../checkout.ts';
import { jsonKeys } from './json-keys.ts';

const JSON_COMMANDS = [
  'validate',
  'search',
  'show ledger',
  'show rates.convert',
  'import ../inputs/to-import.json --dry-run --domain code --status testing --safety-level low',
  'probe awkward retired',
  'diff --base ../other-catalog.json',
];

/** A catalog that lacks a server and a tool, so that `diff` has both kinds of change to report. */
function writeOtherCatalog({ folder, root }: Trial): void {
  const catalog = readJson<Record<'servers' | 'tools', { id: string }[]>>(root, 'generated/catalog.json');
  catalog.servers = catalog.servers.filter(({ id }) => id !== 'feed');
  catalog.tools = catalog.tools.filter(({ id }) => id !== 'ledger.post_entry');
  writeFileSync(join(folder, 'other-catalog.json'), JSON.stringify(catalog));
}

/** The keys of each command's `--format json`. */
export async function observeJsonOutput(trial: Trial): Promise<string[]> {
  writeOtherCatalog(trial);
  const lines: string[] = [];
  for (const command of JSON_COMMANDS) {
    const words = command.split(' ');
    // The import refuses one of its servers on purpose.
    const output = await roster(trial, [...words, '--format', 'json'], { mayFail: words[0] === 'import' });
    lines.push(...jsonKeys(`${words[0] === 'show' ? command : words[0]} $`, JSON.parse(output)));
  }
  return lines;
}

/** The rule ids, which a SARIF log lists in full. */
export async function observeRules(trial: Trial): Promise<string[]> {
  const log = JSON.parse(await roster(trial, ['validate', '--format', 'sarif']));
  return log.runs[0].tool.driver.rules.map(({ id }: { id: string }) => id);
}
