import type { Path } from '../core/json.ts';
import type { Checked } from '../documents/shape.ts';
import type { ReportFinding, Rule } from './rule.ts';

// In capitals only: a server may well be about todo lists.
const MARKER = /\b(TODO|FIXME)\b(?! (list|item|app|comment)s?\b)/;

function check(subject: Checked<unknown>, report: ReportFinding): void {
  // Most files have none. A file of many servers is not searched once for each of them.
  const { document, path: base } = subject.at();
  if (base.length === 0 && !MARKER.test(document.text)) return;
  const visit = (value: unknown, path: Path): void => {
    const marker = typeof value === 'string' ? MARKER.exec(value)?.[1] : undefined;
    if (marker) report(subject.at(...path), `a ${marker} is left here`, { hint: 'finish it, or move it to "notes"' });
    if (typeof value !== 'object' || value === null) return;
    for (const [key, child] of Object.entries(value)) if (key !== 'notes') visit(child, [...path, key]);
  };
  visit(subject.value, []);
}

export const leftoverTodo: Rule = {
  id: 'leftover-todo',
  severity: 'warning',
  summary: 'A value has TODO or FIXME in it. `notes` is the place for those, and passes.',
  server: ({ server }, report) => check(server, report),
  registry({ tools }, report) {
    for (const tool of tools) check(tool, report);
  },
};
