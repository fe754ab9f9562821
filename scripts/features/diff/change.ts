import { canonicalJson } from '../../core/json.ts';

/** Most serious first. */
export const CHANGE_CLASSES = ['breaking', 'review', 'additive', 'cosmetic'] as const;
export type ChangeClass = (typeof CHANGE_CLASSES)[number];

export interface Change {
  class: ChangeClass;
  server?: string;
  /** The tool's id in the catalog. */
  tool?: string;
  message: string;
  /** The message without the words that are this tool's own. Reports fold tools by it; JSON leaves it out. */
  edit?: string;
  /** It only quotes, for a reviewer, a server or tool that another change announces. JSON leaves this mark out. */
  isQuote?: true;
}

export interface Diff {
  bump: 'major' | 'minor' | 'patch' | 'none';
  changes: Change[];
}

/** Records a change of whatever is being compared. */
export type ReportChange = (kind: ChangeClass, message: string, edit?: string, isQuote?: true) => void;

export function reportQuote(report: ReportChange, message: string): void {
  report('additive', message, undefined, true);
}

export function withoutQuotes({ bump, changes }: Diff): Diff {
  return { bump, changes: changes.filter(({ isQuote }) => !isQuote) };
}

/** Gives the report for a server, a tool, or with neither the registry as a whole. */
export type ReportFor = (server?: string | null, tool?: string) => ReportChange;

export function differs(before: unknown, after: unknown): boolean {
  if (before === after) return false;
  return JSON.stringify(before) !== JSON.stringify(after) && canonicalJson(before) !== canonicalJson(after);
}

/** The items of the first list that the second lacks. */
export function without<T>(items: Iterable<T>, others: Iterable<T>): T[] {
  const excluded = new Set(others);
  return [...new Set(items)].filter((item) => !excluded.has(item));
}
