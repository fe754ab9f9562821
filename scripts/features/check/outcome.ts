import type { Paint } from '../../core/paint.ts';

export const PARTS = ['validate', 'diff', 'probe'] as const;
export type Part = (typeof PARTS)[number];

/** How one step of `check` ended. */
export interface Outcome {
  step: 'validate' | 'generate' | 'diff' | 'probe';
  result: 'passed' | 'failed' | 'skipped';
  summary: string;
  /** What to do about a failure. */
  next?: string;
  /** What that step's own command gives as JSON. */
  report?: object;
}

export const WRITE = 'npm run check -- --write';

const COLOURS = { passed: 'green', failed: 'red', skipped: 'yellow' } as const;

/** The first failure's remedy, since it may be the cause of the others. */
export function nextStep(outcomes: readonly Outcome[], isComplete: boolean): string | undefined {
  const failure = outcomes.find(({ result }) => result === 'failed');
  if (failure) return failure.next;
  return isComplete ? 'commit everything, and open a pull request' : undefined;
}

export function closingSummary(outcomes: readonly Outcome[], next: string | undefined, paint: Paint): string {
  const rows = outcomes.map(
    ({ step, result, summary }) => `${paint(COLOURS[result], result.padEnd(8))}${step.padEnd(10)}${summary}\n`,
  );
  return `\n${rows.join('')}${next ? `\nNext: ${next}\n` : ''}`;
}
