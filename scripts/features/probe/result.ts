import type { Source } from '../../model/types.generated.ts';

/** The server could not be tried in full here, which says nothing against it. */
const INCONCLUSIVE = ['needs-auth', 'missing-input', 'skipped'] as const;
const FAILING = ['drift', 'unhealthy', 'wrong-transport', 'not-mcp', 'unreachable', 'timed-out', 'crashed'] as const;
export const VERDICTS = ['ok', ...INCONCLUSIVE, ...FAILING] as const;
export type Verdict = (typeof VERDICTS)[number];

/** What a probe showed: the server answered as an MCP server, only its index knows of it, or neither. */
export type Proof = 'started' | 'indexed' | 'none';

/** One server in the output of `probe --format json`. */
export interface ProbeResult {
  id: string;
  verdict: Verdict;
  proof: Proof;
  /** The type of the source that the verdict is about. */
  source?: Source['type'];
  protocol?: string;
  tools?: string[];
  /** What a person needs next, with secrets masked. It may quote the server, over several lines. */
  detail?: string;
  /** The detail holds a warning, which does not fail the run. */
  warning?: true;
  /** A remote is down, and `--allow-outage` lets that pass. */
  outage?: true;
  /** The lock that `--write` changed, relative to the registry root. */
  wrote?: string;
}

export function isInconclusive(verdict: Verdict): boolean {
  return (INCONCLUSIVE as readonly Verdict[]).includes(verdict);
}

/** Whether it makes the command exit 1. */
export function isFailure({ verdict, outage }: Pick<ProbeResult, 'verdict' | 'outage'>): boolean {
  return (FAILING as readonly Verdict[]).includes(verdict) && !outage;
}
