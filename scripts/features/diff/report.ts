import type { Paint } from '../../core/paint.ts';
import { markdownText, oneLine } from '../../core/printable.ts';
import { countOf } from '../../core/words.ts';
import { CHANGE_CLASSES, type Change, type ChangeClass, type Diff } from './change.ts';

const HEADINGS: Record<ChangeClass, string> = {
  breaking: 'Breaking',
  review: 'Needs review',
  additive: 'Additive',
  cosmetic: 'Cosmetic',
};
const COLOURS = { breaking: 'red', review: 'yellow', additive: 'green', cosmetic: 'dim' } as const;

// GitHub drops a job summary of more than 1 MiB, and there are four classes.
const SUMMARY_BYTES_PER_CLASS = 200_000;

function groupsOf({ changes }: Diff): [ChangeClass, Change[]][] {
  return CHANGE_CLASSES.map((kind): [ChangeClass, Change[]] => [
    kind,
    changes.filter((change) => change.class === kind),
  ]).filter(([, group]) => group.length > 0);
}

function subjectOf({ server, tool }: Change): string {
  return tool ?? server ?? 'registry';
}

function verdict({ bump, changes }: Diff): string {
  return bump === 'none' ? 'No changes.' : `${countOf(changes.length, 'change')}: this is a ${bump} release.`;
}

export function prettyDiff(diff: Diff, paint: Paint): string {
  const sections = groupsOf(diff).map(([kind, changes]) => {
    const lines = changes.map(
      (change) => `  ${paint('bold', oneLine(subjectOf(change)))}: ${oneLine(change.message)}\n`,
    );
    return `${paint(COLOURS[kind], `${HEADINGS[kind]} (${changes.length})`)}\n${lines.join('')}\n`;
  });
  // "##[" starts a command anywhere in the log of a GitHub job.
  return `${sections.join('')}${verdict(diff)}\n`.replaceAll('##[', '## [');
}

/** For a job summary or a comment. */
export function markdownDiff(diff: Diff): string {
  const sections = groupsOf(diff).map(([kind, changes]) => {
    const rows: string[] = [];
    let bytes = 0;
    for (const change of changes) {
      const row = `| ${markdownText(subjectOf(change))} | ${markdownText(change.message)} |\n`;
      bytes += Buffer.byteLength(row);
      if (bytes > SUMMARY_BYTES_PER_CLASS) break;
      rows.push(row);
    }
    const left = changes.length - rows.length;
    const rest = left > 0 ? `\nAnd ${left} more, which \`--format json\` lists.\n` : '';
    return `\n### ${HEADINGS[kind]} (${changes.length})\n\n| Where | Change |\n| --- | --- |\n${rows.join('')}${rest}`;
  });
  return `## Registry changes\n\n${verdict(diff)}\n${sections.join('')}`;
}

/** The text of a changeset, which becomes an entry of the changelog. */
export function changelogEntry({ changes }: Diff): string {
  const lines = changes.map((change) => {
    const label = change.class === 'breaking' ? '**Breaking:** ' : '';
    return `- ${label}${markdownText(`${subjectOf(change)}: ${change.message}`)}\n`;
  });
  return `Changes to the catalog:\n\n${lines.join('')}`;
}
