import { isAbsolute } from 'node:path';
import { groupBy } from '../../core/groups.ts';
import { formatJson } from '../../core/json.ts';
import { oneLine } from '../../core/printable.ts';
import { countOf } from '../../core/words.ts';
import { annotation, repositoryPrefix } from '../../documents/reporters/github.ts';
import { table } from '../../terminal/table.ts';
import { type Judgement, passes, VERDICTS } from './verdict.ts';

export type AuditFormat = 'pretty' | 'json' | 'github';

interface Result extends Judgement {
  file: string;
  line: number;
  /** Its key in the file. */
  name: string;
}

/** What `audit --format json` prints. */
export interface Audit {
  files: string[];
  results: Result[];
  unreadable: { file: string; line: number; reason: string }[];
}

export function renderAudit(audit: Audit, format: AuditFormat): string {
  if (format === 'json') return formatJson(audit);
  return (format === 'github' ? annotations(audit) : listing(audit)) + summary(audit);
}

function describe({ name, server, detail }: Result): string {
  return [server !== undefined && server !== name && `listed as ${server}`, detail].filter(Boolean).join('; ');
}

function listing({ results, unreadable }: Audit): string {
  const blocks = [...groupBy(results, ({ file }) => file)].map(([file, found]) => {
    const rows = table(found.map((result) => [result.verdict, result.name, describe(result)]));
    return [oneLine(file), ...rows.map((row) => `  ${row}`)].join('\n');
  });
  const problems = unreadable.map(({ file, line, reason }) => oneLine(`${file}:${line}: cannot be read: ${reason}`));
  return [...blocks, ...problems].map((block) => `${block}\n\n`).join('');
}

function annotations({ results, unreadable }: Audit): string {
  const inRepository = (file: string): string =>
    isAbsolute(file) ? file : repositoryPrefix(process.cwd()) + file.replace(/^\.\//, '');
  const failures = results.filter((result) => !passes(result));
  return [
    ...failures.map((result) => {
      const { file, line, name, verdict } = result;
      return annotation('error', `${name} is ${verdict}: ${describe(result)}`, {
        file: inRepository(file),
        line,
        title: verdict,
      });
    }),
    ...unreadable.map(({ file, line, reason }) =>
      annotation('error', reason, { file: inRepository(file), line, title: 'unreadable' }),
    ),
  ].join('');
}

function summary({ files, results, unreadable }: Audit): string {
  const byVerdict = groupBy(results, ({ verdict }) => verdict);
  const counts = VERDICTS.flatMap((verdict) =>
    byVerdict.has(verdict) ? [`${byVerdict.get(verdict)?.length} ${verdict}`] : [],
  );
  const broken = new Set(unreadable.map(({ file }) => file)).size;
  const found = `${countOf(results.length, 'server')} in ${countOf(files.length, 'file')}${counts.length > 0 ? `: ${counts.join(', ')}` : ''}.`;
  return `${found}${broken > 0 ? ` ${countOf(broken, 'file')} could not be read.` : ''}\n`;
}
