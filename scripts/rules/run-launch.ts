import { type Path, toPointer } from '../core/json.ts';
import { listOf } from '../core/words.ts';
import { type Finding, finding } from '../documents/finding.ts';
import { invocationOf } from '../model/launch/invocation.ts';
import { sourceProblems } from '../model/launch/source-problems.ts';
import { isArgument, type SourceValue } from '../model/launch/source-values.ts';
import { hasVariants, MAX_VARIANTS, type Offer, variantsOf } from '../model/launch/variants.ts';
import type { LaunchSubject, ReportAtPath, Rule, SourceSubject, Surroundings } from './rule.ts';
import { oversizedValue } from './too-large.ts';
import { tooManyChoices } from './too-many-choices.ts';

interface LaunchFinding {
  rule: Rule;
  path: Path;
  message: string;
  more: Parameters<ReportAtPath>[2];
}

/**
 * Gives a function that runs the `launch` checks on a source as it is written, and then on each of its variants. What
 * only a variant shows is reported at the default or choice that causes it, and stops only `validate`.
 */
export function launchChecker(
  rules: readonly Rule[],
  surroundings: Surroundings,
  { withVariants }: { withVariants: boolean },
): (source: SourceSubject) => Finding[] {
  let found: LaunchFinding[] = [];
  const checks: { check: NonNullable<Rule['launch']>; report: ReportAtPath }[] = [];
  for (const rule of rules) {
    const report: ReportAtPath = (path, message, more) => found.push({ rule, path, message, more });
    if (rule.launch) checks.push({ check: rule.launch, report });
  }
  const judge = (subject: LaunchSubject): LaunchFinding[] => {
    found = [];
    for (const { check, report } of checks) check(subject, report, surroundings);
    return found;
  };

  return (source) => {
    const { value, values, server, at, lost } = source;
    const { inputs } = server.value;
    const stage = hasVariants(values, inputs) ? 'unfilled' : 'written';
    const asWritten = judge({ value, values, server, lost, stage, invocation: invocationOf(value, values) });
    const findings = asWritten.map(({ rule, path, message, more }) => finding(rule, at(...path), message, more));
    if (stage === 'written' || !withVariants) return findings;
    const { list, isComplete } = variantsOf(value, inputs, values);
    // A source that is past the size limit has that finding.
    if (!isComplete && !oversizedValue(values, inputs)) {
      const message = `its inputs give more combinations than can be checked: ${MAX_VARIANTS}, or fewer for a long source`;
      findings.push(finding(tooManyChoices, at(), message, { hint: 'offer fewer choices, or split the entry' }));
    }
    // A source that is broken as it stands would only be reported again.
    if (list.length === 0 || sourceProblems(value, inputs, values).length > 0) return findings;

    const reported = new Set(asWritten.map(keyOf));
    let inputsAt: Map<string, string[]> | undefined;
    for (const { source: filled, values: filledValues, offers } of list) {
      const invocation = invocationOf(filled, filledValues);
      for (const one of judge({ value: filled, values: filledValues, server, lost, stage: 'filled', invocation })) {
        if (reported.has(keyOf(one))) continue;
        inputsAt ??= inputsByPointer(values);
        const causes = (inputsAt.get(toPointer(one.path)) ?? []).flatMap((name) => offers.get(name) ?? []);
        const key = `${keyOf(one)} ${one.message} ${causes.length === 1 ? causes[0]?.path : ''}`;
        if (!reported.has(key)) findings.push(blame(one, causes, source));
        reported.add(key);
      }
    }
    return findings;
  };
}

function keyOf({ rule, path }: LaunchFinding): string {
  return `${rule.id} ${toPointer(path)}`;
}

/** The inputs that shape each value. A flag is shaped by the word after it too. */
function inputsByPointer(values: readonly SourceValue[]): Map<string, string[]> {
  const byPointer = new Map<string, string[]>();
  for (const [index, value] of values.entries()) {
    const next = values[index + 1];
    const isFlag = isArgument(value) && /^-[^=]*$/.test(value.text) && next !== undefined && isArgument(next);
    byPointer.set(toPointer(value.path), [...new Set([...value.inputs, ...(isFlag ? next.inputs : [])])]);
  }
  return byPointer;
}

/** Points at the one default or choice that causes a finding, or else at the source's field. */
function blame({ rule, path, message, more }: LaunchFinding, causes: Offer[], { server, at }: SourceSubject): Finding {
  // A fix would be meant for the filled value, which is in no file.
  const extras = { ...more, fix: undefined, validateOnly: true } as const;
  const named = causes.map((offer) => `${offer.path[0] === 'default' ? 'the default' : 'a choice'} of ${offer.input}`);
  const explained = causes.length === 0 ? message : `with ${listOf(named)}, ${message}`;
  const [cause] = causes;
  if (!cause || causes.length > 1) return finding(rule, at(...path), explained, extras);
  return finding(rule, server.at('inputs', cause.input, ...cause.path), explained, { ...extras, related: at(...path) });
}
