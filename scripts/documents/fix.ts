import type { Document, Finding, Fix } from './finding.ts';
import { sourceText, spanOf } from './locate.ts';

function replacement(fix: Fix, typed: string, syntax: Document['syntax']): string {
  if ('text' in fix) return fix.text;
  if ('quote' in fix) return JSON.stringify(typed);
  const value = 'key' in fix ? fix.key : fix.value;
  if (typeof value !== 'string') return String(value);
  const staysPlain = syntax === 'yaml' && !/^["']/.test(typed) && /^[a-z$][\w./-]*$/i.test(value);
  return staysPlain ? value : JSON.stringify(value);
}

/** The document as it should be saved after these findings' fixes. Only the marked text changes. */
export function applyFixes(document: Document, findings: readonly Finding[]): { text: string; applied: number } {
  const edits = findings
    .flatMap(({ fix, place }) =>
      fix ? [{ ...spanOf(place), text: replacement(fix, sourceText(place), document.syntax) }] : [],
    )
    .sort((a, b) => a.offset - b.offset);
  let text = document.bom ? '\uFEFF' : '';
  let done = 0;
  let applied = 0;
  for (const edit of edits) {
    if (edit.offset < done) continue;
    text += document.text.slice(done, edit.offset) + edit.text;
    done = edit.offset + edit.length;
    applied++;
  }
  return { text: text + document.text.slice(done), applied };
}
