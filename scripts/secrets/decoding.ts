import { type Span, withoutOverlaps } from '../core/span.ts';

// The escapes of URLs, JSON and YAML. %80 and above are left, since no token has them and %DB_NAME% is a variable.
const ESCAPE =
  /%[0-7][\dA-Fa-f]|\\(?:x[\dA-Fa-f]{2}|u[\dA-Fa-f]{4}|U0000[\dA-Fa-f]{4}|\r?\n[ \t]*|[0abefnrtvLNP_ "/\\])/g;
/** Enough for an address in the query of another, inside a JSON string. */
const DEEPEST_NESTING = 3;

function decodeEscape(sequence: string): string {
  if (sequence.startsWith('%')) return String.fromCharCode(Number.parseInt(sequence.slice(1), 16));
  const kind = sequence.charAt(1);
  if ('xuU'.includes(kind)) return String.fromCharCode(Number.parseInt(sequence.slice(2), 16));
  // YAML joins a line that ends in a backslash to the next.
  if ('\r\n'.includes(kind)) return '';
  // The rest stand for white space or a control character, and any of those ends a word.
  return '"/\\'.includes(kind) ? kind : ' ';
}

export function decodeEscapes(text: string): string {
  return text.includes('%') || text.includes('\\') ? text.replace(ESCAPE, decodeEscape) : text;
}

/** What `find` sees in a text, as it is written or once its escapes are decoded. Spans are of the written text. */
export function findInDecoded<T extends Span>(text: string, find: (text: string) => T[], depth = DEEPEST_NESTING): T[] {
  const found = find(text);
  const decoded = depth > 0 ? decodeEscapes(text) : text;
  const hidden = decoded === text ? [] : findInDecoded(decoded, find, depth - 1);
  if (hidden.length === 0) return withoutOverlaps(found);

  const origins = originsOf(text);
  for (const span of hidden) {
    const offset = origins[span.offset] ?? text.length;
    const end = origins[span.offset + span.length] ?? text.length;
    found.push({ ...span, offset, length: end - offset });
  }
  return withoutOverlaps(found);
}

/** For each character of the decoded text, its offset in the written one. */
function originsOf(text: string): number[] {
  const origins: number[] = [];
  let offset = 0;
  for (const { 0: sequence, index } of text.matchAll(ESCAPE)) {
    while (offset < index) origins.push(offset++);
    if (decodeEscape(sequence) !== '') origins.push(index);
    offset += sequence.length;
  }
  while (offset < text.length) origins.push(offset++);
  return origins;
}
