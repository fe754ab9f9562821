import { asList, type JsonObject, type Path, valueAt } from '../core/json.ts';
import type { Place } from '../documents/finding.ts';
import { sourceText } from '../documents/locate.ts';
import { keepsValue, mayChangeNumbers, respeltKeys } from '../documents/numbers.ts';
import type { ReportFinding, Rule } from './rule.ts';

const BOUNDS = new Set<unknown>(['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum']);
const HINT = 'put it in quotes to keep it as text';

/** Generators write the ends of a 64-bit range, and a bound that is rounded by a few parts in 10^17 still does its job. */
function isBound(parent: JsonObject, key: string): boolean {
  const isNumeric = asList(parent.type).some((type) => type === 'integer' || type === 'number');
  return BOUNDS.has(key) && isNumeric && Math.abs(parent[key] as number) > Number.MAX_SAFE_INTEGER;
}

function checkNumber(value: number, place: Place, report: ReportFinding): void {
  const { document, path } = place;
  // Unquoted YAML turns a version, a colour or a commit into a number, and only the author knows what `x-` data is.
  const mayBeText = document.syntax === 'yaml' && path.some((step) => String(step).startsWith('x-'));
  if (!mayBeText && !mayChangeNumbers(document)) return;
  // A number that was translated from another format may be no copy of what stands there.
  if (!Object.is(valueAt(document.value, path), value)) return;
  const [written, carried] = [sourceText(place), JSON.stringify(value)];
  if (written === carried || (!mayBeText && keepsValue(written, value)) || !/^[-+.\d]/.test(written)) return;
  report(place, `this number reaches the catalog as ${carried}`, { hint: HINT });
}

function check({ value, at }: { value: unknown; at(...path: Path): Place }, report: ReportFinding): void {
  const { document } = at();
  if (document.syntax !== 'yaml' && !mayChangeNumbers(document)) return;
  const path: string[] = [];
  const visit = (parent: unknown): void => {
    if (typeof parent !== 'object' || parent === null) return;
    for (const key in parent) {
      const child = (parent as JsonObject)[key];
      if (typeof child === 'string') continue;
      path.push(key);
      if (typeof child !== 'number') visit(child);
      else if (!Number.isFinite(child) || !isBound(parent as JsonObject, key)) checkNumber(child, at(...path), report);
      path.pop();
    }
  };
  visit(value);
}

export const changedNumber: Rule = {
  id: 'changed-number',
  severity: 'warning',
  validateOnly: true,
  summary:
    'A number would not reach the catalog as written: it has too many digits or a leading zero, or is infinite. In YAML keys and `x-` data any other spelling counts, such as 1.10. Large bounds in a schema pass.',
  server({ server }, report) {
    // An `x-` key often holds an anchor, and a number in it then has an error already, from where it is used.
    if (!server.lost()) check(server, report);
  },
  schema({ graph, upstream }, report) {
    // A lock holds what its server lists, which nobody here can put in quotes.
    if (upstream) return;
    for (const unit of graph.units) if (mayChangeNumbers(unit.at().document)) check(unit, report);
  },
  registry({ taxonomy, tools }, report) {
    for (const part of taxonomy ? [taxonomy, ...tools] : tools) check(part, report);
  },
  document(document, report) {
    for (const { span, read } of respeltKeys(document))
      report({ document, path: [], span }, `this key is read as a number, and becomes "${read}"`, { hint: HINT });
  },
};
