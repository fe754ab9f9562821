const INVISIBLE = String.raw`[\p{Zl}\p{Zp}\p{Bidi_Control}\u200B\u2060-\u2064\uFEFF]`;
const patterns = new Map<string, RegExp>();

/**
 * Shows control, invisible and direction-changing characters as escapes, so a stranger's text cannot drive a terminal.
 * `keep` holds the white space that may stay.
 */
export function printable(text: string, keep = ''): string {
  if (/^[ -~]*$/.test(text)) return text;
  const pattern = patterns.get(keep) ?? new RegExp(String.raw`[^\P{Cc}${keep}]|${INVISIBLE}`, 'gu');
  patterns.set(keep, pattern);
  return text.replace(pattern, (character) =>
    character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`,
  );
}

/** Text on one line, for a table cell or a list row. */
export function oneLine(text: string): string {
  return printable(text.replace(/\s+/g, ' ').trim());
}

/** One line of Markdown that renders as exactly this text: no markup, link, mention or table break. */
export function markdownText(text: string): string {
  return oneLine(text)
    .replace(/[\\`*[\]<>|~&#$]|(?<![\p{L}\d])_|_(?![\p{L}\d])|:(?=\/\/)|(?<=www)\./gu, '\\$&')
    .replace(/@(?=\w)/g, '@<!-- -->');
}
