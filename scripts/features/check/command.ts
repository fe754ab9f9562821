import { UsageError } from '../../core/errors.ts';
import { formatJson } from '../../core/json.ts';
import { paintFor } from '../../core/paint.ts';
import { ValidationError } from '../../documents/validation-error.ts';
import { endBy, Interruption } from '../../runtime/process/interruption.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { catalogAtRef, defaultBase, type GitBase } from '../../workspace/git-base.ts';
import { findRoot } from '../../workspace/root.ts';
import { changelogEntry, compareWithBase, renewChangeset } from '../diff/index.ts';
import { generate } from '../generate/index.ts';
import type { ProbeResult } from '../probe/index.ts';
import { closingSummary, nextStep, type Outcome, type Part } from './outcome.ts';
import { type Checking, diffStep, generateStep, probeChanged, probeOutcome, validateStep } from './steps.ts';

export interface CheckOptions {
  root?: string;
  base?: string;
  write?: boolean;
  probe: boolean;
  only?: Part;
  format: Checking['format'];
}

export async function checkCommand(options: CheckOptions, terminal: Terminal): Promise<void> {
  const root = findRoot(options.root);
  const checking = { root, format: options.format, terminal };
  const base = options.only === 'validate' ? undefined : openBase(root, options.base, terminal);
  let outcomes: Outcome[];
  try {
    const probed = options.write && base ? await writeAll(checking, base, options.probe) : undefined;
    outcomes = await checkAll(checking, base, options, probed);
  } catch (error) {
    if (error instanceof Interruption) return endBy(error.signal, terminal);
    throw error;
  }

  const ok = outcomes.every(({ result }) => result !== 'failed');
  const next = nextStep(outcomes, !options.only);
  if (options.format === 'json') terminal.print(formatJson({ ok, steps: outcomes, next }));
  else terminal.print(closingSummary(outcomes, next, paintFor(terminal.stdout)));
  if (!ok) terminal.exitCode = 1;
}

function openBase(root: string, given: string | undefined, terminal: Terminal): GitBase {
  const ref = given ?? defaultBase(root);
  if (ref === undefined) {
    throw new UsageError(
      'check compares the registry with a branch, and git has no main or master here',
      'make a first commit, or name the branch with --base',
    );
  }
  const base = catalogAtRef(root, ref);
  for (const line of base.notices) terminal.notice(line);
  return base;
}

async function probe(checking: Checking, base: GitBase, write: boolean): Promise<ProbeResult[]> {
  const results = await probeChanged(checking, base, write);
  if (results instanceof Interruption) throw results;
  return results;
}

/** Updates locks, generated/ and the changeset. Gives the probe's results if they still hold. */
async function writeAll(checking: Checking, base: GitBase, mayProbe: boolean): Promise<ProbeResult[] | undefined> {
  const { root, terminal } = checking;
  try {
    const results = mayProbe ? await probe(checking, base, true) : undefined;
    const generated = (await generate({ root })).filter(({ state }) => state !== 'stray');
    for (const { file } of generated) terminal.notice(`Wrote ${file}`);
    const { diff } = compareWithBase(root, base);
    for (const line of renewChangeset(root, base.commit, diff.bump, changelogEntry(diff))) terminal.notice(line);
    // A server whose tools differ from one start to the next would fail in CI, so a new lock is tried once.
    return results?.some(({ wrote }) => wrote) ? undefined : results;
  } catch (error) {
    // The check that follows reports the errors.
    if (error instanceof ValidationError) return undefined;
    throw error;
  }
}

async function checkAll(
  checking: Checking,
  base: GitBase | undefined,
  { only, probe: mayProbe }: CheckOptions,
  probed: ProbeResult[] | undefined,
): Promise<Outcome[]> {
  const includes = (part: Part): boolean => only === undefined || only === part;
  const outcomes = includes('validate') ? [await validateStep(checking)] : [];
  const isValid = outcomes[0]?.result !== 'failed';
  const take = async (step: Outcome['step'], run: () => Outcome | Promise<Outcome>): Promise<void> => {
    outcomes.push(isValid ? await run() : { step, result: 'skipped', summary: 'the registry has errors' });
  };
  if (includes('validate')) await take('generate', () => generateStep(checking));
  if (base && includes('diff')) await take('diff', () => diffStep(checking, base));
  if (base && includes('probe')) {
    await take('probe', async () => {
      if (!mayProbe) return { step: 'probe', result: 'skipped', summary: '--no-probe was given; CI will probe' };
      return probeOutcome(probed ?? (await probe(checking, base, false)));
    });
  }
  return outcomes;
}
