import { isDeepStrictEqual } from 'node:util';
import { type Path, withValues } from '../../core/json.ts';
import { parseDocument, savedText } from '../document.ts';
import type { Document } from '../finding.ts';
import { spanOf } from '../locate.ts';
import { applyEdits, type Edit } from './text.ts';

/**
 * A JSON or YAML file with other texts at these paths, each in the quotes that it had. Undefined when that would change
 * any other value, as it does through an alias.
 */
export function editTexts(document: Document, changes: readonly { path: Path; value: string }[]): Document | undefined {
  // Two paths may lead to one text.
  const edits = new Map<number, Edit>();
  for (const { path, value } of changes) {
    const { offset, length } = spanOf({ document, path });
    edits.set(offset, { start: offset, end: offset + length, text: spelt(value, document.text.charAt(offset)) });
  }
  const read = (text: string): Document => parseDocument(document.file, savedText({ ...document, text })).document;
  const edited = read(applyEdits(document.text, [...edits.values()]));
  // Read again, since a format's reader may have left parts out of `document.value`.
  return isDeepStrictEqual(edited.value, withValues(read(document.text).value, changes)) ? edited : undefined;
}

function spelt(value: string, opening: string): string {
  if (opening === "'") return `'${value.replaceAll("'", "''")}'`;
  const staysText = parseDocument('value.yaml', value).document.value === value;
  return opening !== '"' && staysText ? value : JSON.stringify(value);
}
