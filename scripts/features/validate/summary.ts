import { sortBy } from '../../core/json.ts';
import type { Paint } from '../../core/paint.ts';
import { printable } from '../../core/printable.ts';
import { countOf } from '../../core/words.ts';
import type { Registry } from '../../model/registry.ts';
import { maskSecrets } from '../../secrets/masking.ts';
import type { Validation } from '../../workspace/validate.ts';

/** The closing lines of a validation: entries by domain and status, then the verdict. */
export function validationSummary({ ok, counts, diagnostics }: Validation, registry: Registry, paint: Paint): string {
  const entries = [...registry.servers, ...registry.tools].map(({ value }) => value);
  const tally = (label: string, field: 'domain' | 'status'): string[] => {
    const totals = new Map<string, number>();
    for (const { [field]: name = 'not stated' } of entries) totals.set(name, (totals.get(name) ?? 0) + 1);
    if (entries.every((entry) => entry[field] === undefined)) return [];
    const parts = sortBy(totals, ([name]) => name).map(([name, count]) => `${printable(name)} ${count}`);
    return [`${paint('dim', label)} ${maskSecrets(parts.join(', '))}`];
  };
  const fixable = diagnostics.filter((diagnostic) => diagnostic.fixable).length;
  const checked = `${countOf(counts.servers, 'server')} and ${countOf(counts.tools, 'tool')}`;
  const waived = counts.waived > 0 ? `, ${counts.waived} waived` : '';
  const found = `${countOf(counts.errors, 'error')}, ${countOf(counts.warnings, 'warning')}${waived}`;
  const verdict = paint([ok ? 'green' : 'red', 'bold'], `${ok ? 'Valid' : 'Not valid'}: ${checked}; ${found}`);
  const offer = fixable > 0 ? [`Run validate with --fix to mend ${fixable} of them.`] : [];
  return `${[...tally('By domain:', 'domain'), ...tally('By status:', 'status'), verdict, ...offer].join('\n')}\n`;
}
