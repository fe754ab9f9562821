// An escape, a class, a count, or a bracket that stands for itself.
const PIECE = /\\[pPu]\{[\w=]*\}|\\.|\[(?:\\.|[^\]\\])*\]?|\{[\d,]+\}|[{}\]]/gsu;
// An escape, or a hyphen that cannot make a range, as in [\w-.].
const CLASS_PIECE = /\\[dDsSwW]-|-(?=\\[dDsSwW])|\\./gsu;
// Elsewhere the first "]" does not end these: []a], [^]a] and [[:alpha:]].
const ENDS_LATER = /^\[\^?\]$|\[:\^?\w+:\]$/;
// Flags and other groups, possessive counts, {,3}, escapes such as \A and \p{Greek}, and the classes above.
const FOREIGN = /\(\?[a-zA-Z#>('|-]|[*+?}]\+|\{,\d*\}|\\[ACEGHKNPQRUXZaeghpz]|\\x\{|\[\^?\]|\[:\^?\w+:\]/;

function compiles(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, 'u'));
  } catch {
    return false;
  }
}

/** `\-` and `\_` mean the character itself in every engine. An escaped letter or digit means something else in each. */
function respellEscape(text: string): string {
  if (/^\\[A-Za-z\d^$\\.*+?()[\]{}|/]/.test(text)) return text;
  // Clients in other languages read `\x2d` too, and beyond ASCII no character needs an escape.
  const code = text.charCodeAt(1);
  return code < 128 ? `\\x${code.toString(16).padStart(2, '0')}` : text.slice(1);
}

/**
 * A schema's pattern, spelt so that it compiles with the `u` flag, as validators compile it. Undefined when JavaScript
 * cannot read it. Leaving out the flag would be no way round: `\p{L}` and `\A` would then match plain letters.
 */
export function unicodePattern(pattern: string): string | undefined {
  if (compiles(pattern)) return pattern;
  let isMisread = false;
  const respelt = pattern.replace(PIECE, (piece) => {
    if (piece.startsWith('\\')) return respellEscape(piece);
    if (!piece.startsWith('[')) return piece.length === 1 ? `\\${piece}` : piece;
    isMisread ||= ENDS_LATER.test(piece);
    return piece.replace(CLASS_PIECE, (inner) =>
      /^(\\\w)?-$/.test(inner) ? inner.replace('-', '\\-') : respellEscape(inner),
    );
  });
  return !isMisread && compiles(respelt) ? respelt : undefined;
}

/** Whether a pattern that JavaScript cannot read is in the syntax of Python, Rust or PCRE, and not just mistyped. */
export function hasForeignSyntax(pattern: string): boolean {
  return FOREIGN.test(pattern);
}
