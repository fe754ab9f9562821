import { savedText } from './document.ts';
import type { Document, Finding, Respelling } from './finding.ts';
import { sourceText, spanOf } from './locate.ts';

function replacement(fix: Respelling, typed: string, syntax: Document['syntax']): string {
  if ('text' in fix) return fix.text;
  if ('quote' in fix) return JSON.stringify(typed);
  const value = 'key' in fix ? fix.key : fix.value;
  if (typeof value !== 'string') return String(value);
  const staysPlain = syntax === 'yaml' && !/^["']/.test(typed) && /^[a-z$][\w./-]*$/i.test(value);
  return staysPlain ? value : JSON.stringify(value);
}

interface Fixed {
  /** The document as it should be saved. */
  text: string;
  applied: number;
}

/** Applies all the respellings, or else one rearrangement, since that moves what the other findings point at. */
export async function applyFixes(document: Document, findings: readonly Finding[]): Promise<Fixed> {
  const respelt = respell(document, findings);
  if (respelt.applied > 0) return respelt;
  // The editors are slow to load, and most runs need none.
  const { rearranged } = await import('./edit/rearrange.ts');
  for (const { fix } of findings) {
    const text = fix && 'set' in fix ? rearranged(document, fix) : undefined;
    if (text !== undefined) return { text, applied: 1 };
  }
  return respelt;
}

/** Only the marked text changes. */
function respell(document: Document, findings: readonly Finding[]): Fixed {
  const edits = findings
    .flatMap(({ fix, place }) =>
      fix && !('set' in fix) ? [{ ...spanOf(place), text: replacement(fix, sourceText(place), document.syntax) }] : [],
    )
    .sort((a, b) => a.offset - b.offset);
  let text = '';
  let done = 0;
  let applied = 0;
  for (const edit of edits) {
    if (edit.offset < done) continue;
    text += document.text.slice(done, edit.offset) + edit.text;
    done = edit.offset + edit.length;
    applied++;
  }
  return { text: savedText({ text: text + document.text.slice(done), bom: document.bom }), applied };
}
