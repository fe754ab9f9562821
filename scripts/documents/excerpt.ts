import { CREDENTIAL_ENDING } from '../secrets/names.ts';
import type { Document, Span } from './finding.ts';
import { positionAt } from './locate.ts';

/** One source line, split around the part that a finding is about. */
export interface Excerpt {
  before: string;
  marked: string;
  after: string;
}

// Minified JSON is one enormous line.
const CONTEXT = 120;
const VALUE = String.raw`["']?\s*[:=]\s*["']?(?:Bearer |Basic )?(?!\$|\{|\[|Bearer |Basic )([^\s"',}\]][^"',}\]]*)`;
const CREDENTIAL = new RegExp(`(?:${CREDENTIAL_ENDING})${VALUE}`, 'dgi');
// In a file that did not parse, or beside a misspelt "secret", nothing says which inputs are secret.
const CREDENTIAL_OR_DEFAULT = new RegExp(`(?:${CREDENTIAL_ENDING}|default)${VALUE}`, 'dgi');
const SECRET_INPUT = new RegExp(`secret|(?:${CREDENTIAL_ENDING})"?:`, 'i');
const SWITCH = /^(true|false|yes|no)\s*(#|$)/;
// The word after an option, whether in the same text or as the next item of a list.
const OPTION_VALUE = new RegExp(
  String.raw`(?<![\w-])-[\w-]*?(?:${CREDENTIAL_ENDING})(?:["']?,\s*| +)["']?([^\s"',\]$-][^\s"',\]]*)`,
  'dgi',
);

/** The line at `span`, with `secrets` and the values of credential-like keys and options starred out. */
export function excerptAt(document: Document, span: Span, secrets: readonly Span[]): Excerpt | undefined {
  if (document.text === '') return undefined;
  const { lineStart, lineEnd } = positionAt(document, span.offset);
  const markEnd = Math.min(span.offset + span.length, span.offset + CONTEXT, lineEnd);
  const start = Math.max(lineStart, span.offset - CONTEXT);
  const end = Math.min(lineEnd, markEnd + CONTEXT);
  const characters = document.text.slice(start, end).split('');
  const hide = (from: number, to: number): void => {
    if (from < end && to > start) characters.fill('*', Math.max(from - start, 0), to - start);
  };

  for (const { offset, length } of secrets) hide(offset, offset + length);
  const scanStart = Math.max(lineStart, start - CONTEXT);
  const scanned = document.text.slice(scanStart, end);
  const mayHoldSecretInput = document.value === undefined || SECRET_INPUT.test(scanned);
  const pattern = mayHoldSecretInput ? CREDENTIAL_OR_DEFAULT : CREDENTIAL;
  for (const match of [...scanned.matchAll(pattern), ...scanned.matchAll(OPTION_VALUE)]) {
    const [from = 0, to = 0] = match.indices?.[1] ?? [];
    if (!SWITCH.test(match[1] ?? '')) hide(scanStart + from, scanStart + to);
  }

  const piece = (from: number, to: number): string => characters.slice(from - start, Math.max(to - start, 0)).join('');
  return {
    before: (start > lineStart ? '…' : '') + piece(start, span.offset),
    marked: piece(span.offset, markEnd),
    after: piece(markEnd, end) + (end < lineEnd ? '…' : ''),
  };
}
