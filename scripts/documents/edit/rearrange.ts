import { CST, Lexer } from 'yaml';
import { type JsonObject, valueAt, withValues } from '../../core/json.ts';
import { savedText } from '../document.ts';
import type { Document, Rearrangement } from '../finding.ts';
import { editEntry } from './entry.ts';
import { lineEndingOf } from './text.ts';

/** The file as it should be saved with its parts rearranged. Undefined where `editEntry` cannot do that. */
export function rearranged(document: Document, { remove, set }: Rearrangement): string | undefined {
  // A field that a value moves into may not be there yet.
  const parents = set.map(([path]) => path.slice(0, -1)).filter((path) => valueAt(document.value, path) === undefined);
  const value = withValues(document.value as JsonObject, [
    ...(remove ? [{ path: remove, value: undefined }] : []),
    ...parents.map((path) => ({ path, value: {} })),
    ...set.map(([path, part]) => ({ path, value: part })),
  ]);
  const edited = editEntry(document, value);
  if (!edited) return undefined;
  const field = String((set[0]?.[0] ?? remove)?.[0]);
  const text = document.syntax === 'yaml' ? withLostComments(document.text, edited.text, field) : edited.text;
  return savedText({ ...document, text });
}

/** The comments of a part that has moved go above the top-level field that it is now in. */
function withLostComments(before: string, after: string, field: string): string {
  const kept = commentsOf(after);
  const lost = commentsOf(before).filter((comment) => {
    const index = kept.indexOf(comment);
    if (index >= 0) kept.splice(index, 1);
    return index < 0;
  });
  const offset = Math.max(after.search(new RegExp(`^["']?${field}["']? *:`, 'm')), 0);
  return after.slice(0, offset) + lost.map((comment) => comment + lineEndingOf(after)).join('') + after.slice(offset);
}

function commentsOf(text: string): string[] {
  return [...new Lexer().lex(text)].filter((token) => CST.tokenType(token) === 'comment').map((token) => token.trim());
}
