import { formatJson } from '../../core/json.ts';
import type { Paint } from '../../core/paint.ts';
import { markdownText, oneLine } from '../../core/printable.ts';
import { countOf } from '../../core/words.ts';
import { CHANGE_CLASSES, type Change, type ChangeClass, type Diff, withoutQuotes } from './change.ts';
import { rowsOf } from './rows.ts';

const HEADINGS: Record<ChangeClass, string> = {
  breaking: 'Breaking',
  review: 'Needs review',
  additive: 'Additive',
  cosmetic: 'Cosmetic',
};
const COLOURS = { breaking: 'red', review: 'yellow', additive: 'green', cosmetic: 'dim' } as const;

// GitHub drops a job summary of more than 1 MiB. The more serious classes fill it first, but leave the others some room.
const SUMMARY_BYTES = 1_000_000;
const BYTES_KEPT_FOR_A_CLASS = 50_000;

function groupsOf({ changes }: Diff): [ChangeClass, Change[]][] {
  return CHANGE_CLASSES.map((kind): [ChangeClass, Change[]] => [
    kind,
    changes.filter((change) => change.class === kind),
  ]).filter(([, group]) => group.length > 0);
}

function verdict({ bump, changes }: Diff): string {
  return bump === 'none' ? 'No changes.' : `${countOf(changes.length, 'change')}: this is a ${bump} release.`;
}

/** Every change on its own. */
export function diffForPrograms({ bump, changes }: Diff): Diff {
  return { bump, changes: changes.map(({ edit: _edit, isQuote: _isQuote, ...change }) => change) };
}

export function jsonDiff(diff: Diff): string {
  return formatJson(diffForPrograms(diff));
}

export function prettyDiff(diff: Diff, paint: Paint): string {
  const sections = groupsOf(diff).map(([kind, changes]) => {
    const lines = rowsOf(changes).map(
      ({ subject, text }) => `  ${paint('bold', oneLine(subject))}: ${oneLine(text)}\n`,
    );
    return `${paint(COLOURS[kind], `${HEADINGS[kind]} (${changes.length})`)}\n${lines.join('')}\n`;
  });
  // "##[" starts a command anywhere in the log of a GitHub job.
  return `${sections.join('')}${verdict(diff)}\n`.replaceAll('##[', '## [');
}

/** For a job summary. */
export function markdownDiff(diff: Diff): string {
  const groups = groupsOf(diff);
  let bytes = 0;
  const sections = groups.map(([kind, changes], index) => {
    const limit = SUMMARY_BYTES - BYTES_KEPT_FOR_A_CLASS * (groups.length - 1 - index);
    const rows: string[] = [];
    let left = 0;
    for (const { subject, text, count } of rowsOf(changes)) {
      const row = `| ${markdownText(subject)} | ${markdownText(text)} |\n`;
      // One vast row must not push out those after it.
      if (bytes + Buffer.byteLength(row) > limit) left += count;
      else {
        bytes += Buffer.byteLength(row);
        rows.push(row);
      }
    }
    const rest = left > 0 ? `\n**And ${left} more that did not fit**, which \`--format json\` lists.\n` : '';
    return `\n### ${HEADINGS[kind]} (${changes.length})\n\n| Where | Change |\n| --- | --- |\n${rows.join('')}${rest}`;
  });
  return `## Registry changes\n\n${verdict(diff)}\n${sections.join('')}`;
}

/** The text of a changeset, which becomes an entry of the changelog. */
export function changelogEntry(diff: Diff): string {
  const lines = groupsOf(withoutQuotes(diff)).flatMap(([kind, changes]) => {
    const label = kind === 'breaking' ? '**Breaking:** ' : '';
    return rowsOf(changes).map(({ subject, text }) => `- ${label}${markdownText(`${subject}: ${text}`)}\n`);
  });
  return `Changes to the catalog:\n\n${lines.join('')}`;
}
