import { groupBy } from '../../core/groups.ts';
import { markdownText } from '../../core/printable.ts';
import { countOf } from '../../core/words.ts';
import { factsOf } from './report.ts';
import { isFailure, type ProbeResult, VERDICTS } from './result.ts';

/** For the headings and counts, which are always there. */
const RESERVED_BYTES = 2000;
/** Details are cut to the first of these lengths with which everything fits. */
const DETAIL_LENGTHS = [Number.POSITIVE_INFINITY, 2000, 300];

/** In the order of what a reviewer most needs to see, which is also the order in which they get room. */
const GROUPS = {
  failed: 'Failed',
  none: 'Unchecked',
  indexed: 'Only found in an index',
  started: 'Started',
} as const;

function groupsOf(results: readonly ProbeResult[]): [title: string, members: ProbeResult[]][] {
  const groups = groupBy<ProbeResult, string>(results, (result) => (isFailure(result) ? 'failed' : result.proof));
  return Object.entries(GROUPS).map(([key, title]) => [title, groups.get(key) ?? []]);
}

/** How many were started, only found in an index, unchecked and failed. */
export function proofTotals(results: readonly ProbeResult[]): string {
  const counts = groupsOf(results).map(([title, members]) => `${members.length} ${title.toLowerCase()}`);
  return counts.reverse().join(', ');
}

/** The last lines of a run. */
export function probeTotals(results: readonly ProbeResult[]): string {
  if (results.length === 0) return 'No server to probe.\n';
  const byVerdict = groupBy(results, ({ verdict }) => verdict);
  const verdicts = VERDICTS.filter((name) => byVerdict.has(name)).map(
    (name) => `${byVerdict.get(name)?.length} ${name}`,
  );
  return `Probed ${countOf(results.length, 'server')}: ${verdicts.join(', ')}.\n${proofTotals(results)}.\n`;
}

function rowOf(result: ProbeResult, detailLength: number): string {
  const { detail = '' } = result;
  const shown = detail.length > detailLength ? `${detail.slice(0, detailLength).toWellFormed()}…` : detail;
  const verdict = isFailure(result) ? `**${result.verdict}**` : result.verdict;
  const reason = shown.split('\n').map(markdownText).join('<br>');
  return `| ${markdownText(result.id)} | ${verdict} | ${markdownText(factsOf(result))} | ${reason} |\n`;
}

/** A job summary of at most `bytes`. Long details are cut first, and then the last rows are left out. */
export function probeMarkdown(results: readonly ProbeResult[], bytes: number): string {
  let room = bytes - RESERVED_BYTES;
  const fits = (length: number): boolean =>
    results.reduce((sum, result) => sum + Buffer.byteLength(rowOf(result, length)), 0) <= room;
  const detailLength = DETAIL_LENGTHS.find(fits) ?? Math.min(...DETAIL_LENGTHS);

  let text = `## Live probes\n\n${probeTotals(results)}\n`;
  for (const [title, members] of groupsOf(results)) {
    if (members.length === 0) continue;
    text += `### ${title} (${members.length})\n\n| Server | Verdict | Found | Detail |\n|---|---|---|---|\n`;
    let leftOut = 0;
    for (const result of members) {
      const row = rowOf(result, detailLength);
      room -= Buffer.byteLength(row);
      if (room >= 0) text += row;
      else leftOut++;
    }
    text += leftOut > 0 ? `\nAnd ${leftOut} more, which are in the job's log.\n\n` : '\n';
  }
  return text;
}
