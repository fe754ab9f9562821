import { didYouMean, spelling } from '../core/suggest.ts';
import { listOf } from '../core/words.ts';
import type { Checked } from '../documents/shape.ts';
import type { ReportFinding, Rule, Surroundings } from './rule.ts';

function check(subject: Checked<{ domain?: string }>, report: ReportFinding, { taxonomy }: Surroundings): void {
  const { domain } = subject.value;
  const domains = taxonomy?.value.domains;
  if (domain === undefined || !domains || domains.some(({ id }) => id === domain) || taxonomy.lost('domains')) return;
  const ids = domains.map(({ id }) => id);
  const named = domains.filter(({ name }) => spelling(name) === spelling(domain)).map(({ id }) => id);
  const respelt = ids.find((id) => spelling(id) === spelling(domain)) ?? (named.length === 1 ? named[0] : undefined);
  const others = ids.length > 0 ? `add it there, or use ${listOf(ids, 'or')}` : 'add it there';
  const byName = named.length > 0 ? `that is its name; write its id, ${listOf(named, 'or')}` : undefined;
  report(subject.at('domain'), `"${domain}" is not a domain in ${taxonomy.at().document.file}`, {
    hint: byName ?? didYouMean(domain, ids) ?? others,
    fix: respelt === undefined ? undefined : { value: respelt },
  });
}

export const unknownDomain: Rule = {
  id: 'unknown-domain',
  severity: 'error',
  summary:
    "A domain or category is not in the taxonomy. `--fix` mends letter case and separators, and gives a domain's id for its name.",
  server: ({ server }, report, registry) => check(server, report, registry),
  tool: ({ declared }, report, registry) => declared && check(declared, report, registry),
};
