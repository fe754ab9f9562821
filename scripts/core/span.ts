/** A stretch of a text. */
export interface Span {
  offset: number;
  length: number;
}

export function textAt(text: string, { offset, length }: Span): string {
  return text.slice(offset, offset + length);
}

/** The spans in order. Of two that overlap, the earlier stays, or else the longer, or else the one listed first. */
export function withoutOverlaps<T extends Span>(spans: readonly T[]): T[] {
  if (spans.length === 0) return [];
  const kept: T[] = [];
  let end = 0;
  for (const span of spans.toSorted((a, b) => a.offset - b.offset || b.length - a.length)) {
    if (span.offset < end) continue;
    kept.push(span);
    end = span.offset + span.length;
  }
  return kept;
}
