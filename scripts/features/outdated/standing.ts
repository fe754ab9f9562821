import type { Choice } from '../../runtime/indexes/newest.ts';

/** Most pressing first. */
export const VERDICTS = [
  'gone',
  'deprecated',
  'outdated',
  'unknown',
  'unpinned',
  'waiting',
  'held',
  'current',
] as const;
export type Verdict = (typeof VERDICTS)[number];

/** How a pin stands against its index. */
export interface Standing {
  verdict: Verdict;
  /** What it may be moved to now. */
  next?: string;
  /** The newest version, where that is not one to move to. */
  newest?: string;
  /** They may quote the index. */
  notes: string[];
  /** The index did not answer, so another day may tell more. */
  isUnanswered?: boolean;
}

/** The standing of a pin that exists, and that nobody advises against. */
export function standingBy({ chosen, tooYoung, notes }: Choice): Standing {
  if (chosen) return { verdict: 'outdated', next: chosen.version, notes };
  return { verdict: tooYoung ? 'waiting' : 'current', newest: tooYoung?.version, notes };
}

/** A worse verdict, which keeps what there is to move to. */
export function worse(standing: Standing, verdict: 'gone' | 'deprecated', reason: string): Standing {
  return { ...standing, verdict, notes: [reason, ...standing.notes] };
}
