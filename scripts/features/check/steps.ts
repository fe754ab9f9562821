import { paintFor } from '../../core/paint.ts';
import { printable } from '../../core/printable.ts';
import { countOf, listOf, someOf } from '../../core/words.ts';
import { appendToSummary } from '../../documents/reporters/github.ts';
import type { Interruption } from '../../runtime/process/interruption.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import type { GitBase } from '../../workspace/git-base.ts';
import { inspectRegistry, toValidation } from '../../workspace/validate.ts';
import {
  compareWithBase,
  diffForPrograms,
  lacksMajorChangeset,
  markdownDiff,
  prettyDiff,
  withoutQuotes,
} from '../diff/index.ts';
import { generate } from '../generate/index.ts';
import {
  changedSince,
  DEFAULT_JOBS,
  isFailure,
  loadForProbe,
  ProbeProgress,
  type ProbeResult,
  probeSideBySide,
  proofTotals,
} from '../probe/index.ts';
import { renderValidation } from '../validate/index.ts';
import { type Outcome, WRITE } from './outcome.ts';

export interface Checking {
  root: string;
  format: 'pretty' | 'json' | 'github';
  terminal: Terminal;
}

export async function validateStep({ root, format, terminal }: Checking): Promise<Outcome> {
  const inspection = inspectRegistry(root);
  const validation = toValidation(inspection);
  const { ok, counts, diagnostics } = validation;
  if (format !== 'json' && diagnostics.length > 0) {
    terminal.print(await renderValidation(validation, inspection.registry, format, root, paintFor(terminal.stdout)));
  }
  const canFix = diagnostics.some(({ fixable, severity }) => fixable && severity === 'error');
  return {
    step: 'validate',
    result: ok ? 'passed' : 'failed',
    summary: `${countOf(counts.errors, 'error')}, ${countOf(counts.warnings, 'warning')}`,
    next: ok ? undefined : `${canFix ? 'npm run validate -- --fix' : 'mend the errors above'}, then ${WRITE}`,
    report: validation,
  };
}

export async function generateStep({ root }: Checking): Promise<Outcome> {
  const files = await generate({ root, check: true });
  const report = { files };
  if (files.length === 0) return { step: 'generate', result: 'passed', summary: 'generated/ is up to date', report };
  const strays = files.filter(({ state }) => state === 'stray').map(({ file }) => printable(file));
  const summary =
    strays.length > 0 ? `generated/ has ${countOf(strays.length, 'stray file')}` : 'generated/ is out of date';
  const next = strays.length > 0 ? `move or delete ${someOf(strays).replaceAll('##[', '## [')}` : WRITE;
  return { step: 'generate', result: 'failed', summary, next, report };
}

export function diffStep({ root, format, terminal }: Checking, base: GitBase): Outcome {
  const comparison = compareWithBase(root, base);
  const { diff } = comparison;
  // The author knows what is new, and the reviewer gets it whole in the job's summary.
  const brief = withoutQuotes(diff);
  if (format !== 'json' && diff.bump !== 'none') terminal.print(prettyDiff(brief, paintFor(terminal.stdout)));
  if (format === 'github') appendToSummary(() => markdownDiff(diff));
  const report = diffForPrograms(diff);
  if (lacksMajorChangeset(root, comparison)) {
    return {
      step: 'diff',
      result: 'failed',
      summary: 'a breaking change needs a major changeset',
      next: WRITE,
      report,
    };
  }
  const summary =
    diff.bump === 'none' ? 'no changes' : `${countOf(brief.changes.length, 'change')}, a ${diff.bump} release`;
  return { step: 'diff', result: 'passed', summary, report };
}

/** Probes what differs from the base. With `write`, it locks what works. */
export async function probeChanged(
  { root, format, terminal }: Checking,
  base: GitBase,
  write: boolean,
): Promise<ProbeResult[] | Interruption> {
  const workspace = loadForProbe(root, write);
  const subjects = changedSince(base, workspace, root);
  if (subjects.length > 0) {
    const ids = listOf(subjects.map(({ server }) => server.id));
    terminal.notice(`${write ? 'Locking' : 'Probing'} ${ids}. This runs a local server's own code on this machine.`);
  }
  const report = new ProbeProgress(format, root, subjects.length, terminal);
  const { catalog, text } = workspace;
  const options = { root, catalog, text, write, env: process.env, allowOutage: true, jobs: DEFAULT_JOBS };
  const results = await probeSideBySide(subjects, options, report);
  if (Array.isArray(results) && !write) report.writeJobSummary(results);
  return results;
}

export function probeOutcome(results: readonly ProbeResult[]): Outcome {
  const failures = results.filter(isFailure);
  const summary = results.length === 0 ? 'no server changed' : proofTotals(results);
  const outcome = { step: 'probe', summary, report: { results } } as const;
  if (failures.length === 0) return { ...outcome, result: 'passed' };
  const mend = `mend ${listOf(failures.map(({ id }) => id))} as the probe says above`;
  const hasOnlyDrift = failures.every(({ verdict }) => verdict === 'drift');
  return { ...outcome, result: 'failed', next: `${hasOnlyDrift ? 'read the drift above' : mend}, then ${WRITE}` };
}
