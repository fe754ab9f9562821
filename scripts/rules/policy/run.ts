import { type Finding, finding, type RuleInfo } from '../../documents/finding.ts';
import type { Registry } from '../../model/registry.ts';
import type { PolicyRule, Settings } from '../../model/types.generated.ts';
import { describeBreach, type Item, itemsOf, matches } from './conditions.ts';
import { mistakesIn } from './mistakes.ts';
import { type Subject, subjectsOf } from './subjects.ts';

function infoOf(name: string, { severity = 'error', message }: PolicyRule): RuleInfo {
  const summary = message ?? `The rule "${name}" of this registry's policy.`;
  return { id: `policy/${name}`, severity, summary, validateOnly: true };
}

/** A team's own rules, as reports, `rules` and waivers know them. */
export function policyRules(settings: Settings | undefined): RuleInfo[] {
  return Object.entries(settings?.policy ?? {}).map(([name, rule]) => infoOf(name, rule));
}

/** A rule with a mistake is not run: that is its finding. */
export function runPolicy(registry: Registry): Finding[] {
  const { settings } = registry;
  if (!settings?.value.policy) return [];
  const subjects = subjectsOf(registry);
  return Object.entries(settings.value.policy).flatMap(([name, rule]) => {
    if (settings.lost('policy', name) || mistakesIn(rule, registry).length > 0) return [];
    const info = infoOf(name, rule);
    return subjects[rule.for ?? 'server'].flatMap((subject) => breachesOf(rule, info, subject));
  });
}

function breachesOf(rule: PolicyRule, info: RuleInfo, subject: Subject): Finding[] {
  const { when = {}, must = {}, must_not: mustNot = {} } = rule;
  if (Object.keys({ ...when, ...must, ...mustNot }).some((field) => subject.lost(field.split('.')))) return [];
  const items = (field: string): Item[] => itemsOf(subject.facts, field.split('.'));
  const applies = Object.entries(when).every(([field, condition]) =>
    items(field).some((item) => matches(field, condition, item)),
  );
  if (!applies) return [];

  // Variants repeat most of a source, so one breach is met many times.
  const findings = new Map<string, Finding>();
  for (const [conditions, isForbidden] of [
    [must, false],
    [mustNot, true],
  ] as const) {
    for (const [field, condition] of Object.entries(conditions)) {
      for (const item of items(field).filter((one) => matches(field, condition, one) === isForbidden)) {
        const breach = `${subject.label} ${describeBreach(field, condition, item, isForbidden)}`;
        const message = rule.message === undefined ? breach : `${rule.message.trim()} (${breach})`;
        findings.set(
          `${item.path} ${breach}`,
          finding(info, subject.placeOf(item.path), message, { about: subject.about }),
        );
      }
    }
  }
  return [...findings.values()];
}
