import { countOf } from '../../core/words.ts';
import type { Source } from '../../model/types.generated.ts';
import { maskSecrets } from '../../secrets/masking.ts';
import { table } from '../../terminal/table.ts';
import { shortVersion } from './pins.ts';
import { VERDICTS, type Verdict } from './standing.ts';
import type { Surveyed } from './survey.ts';

/** One pin in the output of `outdated --format json`. */
interface OutdatedResult {
  id: string;
  source: Source['type'];
  current: string | null;
  /** Null when no version is known to exist. */
  latest: string | null;
  verdict: Verdict;
  detail?: string;
}

export function resultsOf({ server, pins }: Surveyed): OutdatedResult[] {
  return pins.map(({ source, current, next, newest, verdict, notes }) => ({
    id: server.id,
    source: source.type,
    current,
    latest: next ?? newest ?? (verdict === 'current' || verdict === 'deprecated' ? current : null),
    verdict,
    detail: maskSecrets(notes.join('; ')) || undefined,
  }));
}

/** A row for each pin that is not current, and the totals. */
export function prettyResults(results: readonly OutdatedResult[]): string {
  const groups = VERDICTS.map((verdict) => [verdict, results.filter((result) => result.verdict === verdict)] as const);
  const rows = groups
    .flatMap(([verdict, group]) => (verdict === 'current' ? [] : group))
    .map(({ verdict, id, source, current, latest, detail = '' }) => [
      verdict,
      id,
      source,
      shortVersion(current),
      shortVersion(latest),
      detail,
    ]);
  const lines =
    rows.length > 0 ? [...table([['Verdict', 'Server', 'Source', 'Pinned', 'Latest', ''], ...rows]), ''] : [];
  const counts = groups.filter(([, group]) => group.length > 0).map(([verdict, { length }]) => `${length} ${verdict}`);
  lines.push(`${countOf(results.length, 'pin')}${counts.length > 0 ? `: ${counts.join(', ')}` : ''}.`);
  // "##[" starts a command anywhere in the log of a GitHub job.
  return `${lines.join('\n')}\n`.replaceAll('##[', '## [');
}
