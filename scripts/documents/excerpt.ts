import { guessSecrets, mentionsSecret } from '../secrets/source-text.ts';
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
  // In a file that did not parse, or beside a misspelt "secret", nothing says which inputs are secret.
  const defaults = document.value === undefined || mentionsSecret(scanned);
  for (const { offset, length } of guessSecrets(scanned, { defaults })) {
    hide(scanStart + offset, scanStart + offset + length);
  }

  const piece = (from: number, to: number): string => characters.slice(from - start, Math.max(to - start, 0)).join('');
  return {
    before: (start > lineStart ? '…' : '') + piece(start, span.offset),
    marked: piece(span.offset, markEnd),
    after: piece(markEnd, end) + (end < lineEnd ? '…' : ''),
  };
}
