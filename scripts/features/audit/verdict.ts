/** From best to worst, where several entries could be meant. */
export const VERDICTS = ['approved', 'disabled', 'outdated', 'unpinned', 'modified', 'retired', 'unknown'] as const;
type Verdict = (typeof VERDICTS)[number];

/** `detail` names fields and versions, and never quotes a value. */
export interface Judgement {
  verdict: Verdict;
  /** The id in the list. */
  server?: string;
  detail?: string;
}

export function passes({ verdict }: Judgement): boolean {
  return verdict === 'approved' || verdict === 'disabled';
}
