export { changedSince } from './changed.ts';
export { ProbeProgress } from './progress.ts';
export { DEFAULT_JOBS } from './request.ts';
export { isFailure, type ProbeResult } from './result.ts';
export { probeSideBySide } from './side-by-side.ts';
export { proofTotals } from './summary.ts';
export { loadForProbe } from './workspace.ts';
