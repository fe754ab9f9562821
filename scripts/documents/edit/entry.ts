import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '../../core/json.ts';
import { parseDocument, savedText } from '../document.ts';
import type { Document } from '../finding.ts';
import { editJson } from './json.ts';
import { editYaml } from './yaml.ts';

/**
 * An entry's file changed to hold `value`. Only what differs is rewritten, and comments stay. Undefined when the file
 * is arranged, with anchors say, so that this cannot be done.
 */
export function editEntry(document: Document, value: JsonObject): Document | undefined {
  const edit = document.syntax === 'json' ? editJson : editYaml;
  const text = edit(document.text, document.value as JsonObject, value);
  const edited = parseDocument(document.file, savedText({ ...document, text })).document;
  return isDeepStrictEqual(edited.value, value) ? edited : undefined;
}
