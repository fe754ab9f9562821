import { domainToASCII } from 'node:url';
import type { Path } from '../../core/json.ts';
import { closest, didYouMean } from '../../core/suggest.ts';
import { matchesWildcard } from '../../core/wildcard.ts';
import { listOf } from '../../core/words.ts';
import type { Registry } from '../../model/registry.ts';
import type { PolicyRule } from '../../model/types.generated.ts';
import { lookUpField, type NoField, type SubjectKind } from './fields.ts';

export interface Mistake {
  /** From the rule. */
  path: Path;
  isKey?: true;
  message: string;
  hint?: string;
}

const KINDS: readonly SubjectKind[] = ['server', 'source', 'tool'];
const HOST_PATTERN = /^([a-z0-9*_.-]*[a-z0-9*]|\[[0-9a-f:*]+\])$/i;

/** What would make a rule match nothing, or ask for nothing. */
export function mistakesIn(rule: PolicyRule, registry: Registry): Mistake[] {
  const mistakes: Mistake[] = [];
  if (Object.keys({ ...rule.must, ...rule.must_not }).length === 0) {
    mistakes.push({ path: [], isKey: true, message: 'this rule asks for nothing', hint: 'add "must" or "must_not"' });
  }
  for (const part of ['when', 'must', 'must_not'] as const) {
    for (const [name, condition] of Object.entries(rule[part] ?? {})) {
      const found = conditionMistakes(rule.for ?? 'server', name, condition, registry);
      for (const mistake of found) mistakes.push({ ...mistake, path: [part, name, ...mistake.path] });
    }
  }
  return mistakes;
}

function conditionMistakes(
  kind: SubjectKind,
  name: string,
  condition: boolean | string[],
  { taxonomy }: Registry,
): Mistake[] {
  const field = lookUpField(kind, name.split('.'));
  if ('known' in field) {
    return [
      { path: [], isKey: true, message: `a ${kind} has no field "${name}"`, hint: suggestField(kind, name, field) },
    ];
  }
  if (typeof condition === 'boolean') return [];
  if (condition.length === 0)
    return [{ path: [], message: 'an empty list matches nothing', hint: 'for "no value", write false' }];
  if (!field.holdsText) {
    const hint = 'name one of its fields after a dot, or write true or false';
    return [{ path: [], message: `"${name}" holds a mapping, which no text matches`, hint }];
  }
  const isDomain = /^(server\.)?domain$/.test(name) && !taxonomy?.lost('domains');
  const values = isDomain ? taxonomy?.value.domains?.map(({ id }) => id) : field.values;
  return condition.flatMap((pattern, index): Mistake[] => {
    if (isHostField(name) && !HOST_PATTERN.test(pattern)) {
      return [{ path: [index], message: `no host can be "${pattern}"`, hint: hostHint(pattern) }];
    }
    if (!values || values.some((value) => matchesWildcard(pattern, value))) return [];
    const hint = didYouMean(pattern, values) ?? `use ${listOf(values, 'or')}`;
    return [{ path: [index], message: `"${name}" is never "${pattern}"`, hint }];
  });
}

export function isHostField(name: string): boolean {
  return /^(server\.)?(sources\.)?host$/.test(name);
}

function hostHint(pattern: string): string {
  const ascii = domainToASCII(pattern);
  return HOST_PATTERN.test(ascii) ? `write it as "${ascii}"` : 'give only the name, with no scheme, port or path';
}

function suggestField(kind: SubjectKind, name: string, { depth, known }: NoField): string {
  const steps = name.split('.');
  const exists = (subject: SubjectKind, path: string[]): boolean => !('known' in lookUpField(subject, path));
  if (kind !== 'server' && exists('server', steps)) return `did you mean "server.${name}"?`;
  const other = KINDS.find((subject) => exists(subject, steps));
  if (other) return `a ${other} has it: set "for: ${other}"`;
  const meant = closest(steps[depth] ?? '', known);
  if (meant !== undefined) return `did you mean "${steps.with(depth, meant).join('.')}"?`;
  return known.length > 0
    ? `use ${listOf([...new Set(known)].sort(), 'or')}`
    : `remove ".${steps.slice(depth).join('.')}"`;
}
