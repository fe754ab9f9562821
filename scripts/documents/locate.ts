import type { Path } from '../core/json.ts';
import type { Document, Place, Span } from './finding.ts';
import { type Member, type SyntaxNode, syntaxTree } from './syntax-tree.ts';

function child(node: SyntaxNode, step: string | number, searched?: Set<SyntaxNode>): Member | undefined {
  const item = node.items?.[Number(step)];
  if (item) return { node: item };
  const member = node.members?.get(String(step));
  const merged = node.members?.get('<<')?.node;
  if (member || !merged) return member;
  // Mappings that each merge the one before twice can be reached in more ways than can be counted.
  const seen = searched ?? new Set<SyntaxNode>();
  if (seen.has(node)) return undefined;
  seen.add(node);
  return (merged.items ?? [merged]).map((base) => child(base, step, seen)).find(Boolean);
}

/** The text a place stands for. A collection, an empty value or an absent one is shown by the key above it. */
export function spanOf({ document, path, key, span }: Place): Span {
  if (span) return span;
  let found: Member = { node: syntaxTree(document).root };
  let exact = true;
  for (const step of path) {
    const next = child(found.node, step);
    exact = next !== undefined;
    if (!next) break;
    found = next;
  }
  const { node } = found;
  const isScalar = !node.members && !node.items && node.length > 0;
  if (isScalar && exact && !key) return node;
  const opensBlock = node.members && document.text[node.offset] !== '{';
  return found.key ?? (opensBlock ? node.members?.values().next().value?.key : undefined) ?? node;
}

/** A value exactly as it was typed, such as 1.10. */
export function sourceText(place: Place): string {
  const { offset, length } = spanOf(place);
  return place.document.text.slice(offset, offset + length);
}

/** The index of the last of `starts` that is at or before `offset`, or -1. */
function lastAtOrBefore(starts: readonly number[], offset: number): number {
  let low = -1;
  let high = starts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

const pathIndexes = new WeakMap<Document, { starts: number[]; paths: Path[] }>();

/** The path of the value at, or last before, a point in the text. */
export function pathAt(document: Document, offset: number): Path {
  let index = pathIndexes.get(document);
  if (!index) {
    const starts: number[] = [];
    const paths: Path[] = [];
    const visit = ({ key, node }: Member, path: Path): void => {
      const start = (key ?? node).offset;
      // An alias leads back to text that has been indexed already.
      if (start < (starts.at(-1) ?? 0)) return;
      starts.push(start);
      paths.push(path);
      if (node.offset < start) return;
      for (const [name, member] of node.members ?? []) visit(member, [...path, name]);
      for (const [position, item] of node.items?.entries() ?? []) visit({ node: item }, [...path, position]);
    };
    visit({ node: syntaxTree(document).root }, []);
    index = { starts, paths };
    pathIndexes.set(document, index);
  }
  return index.paths[lastAtOrBefore(index.starts, offset)] ?? [];
}

export interface Position {
  line: number;
  column: number;
  /** The offsets of the line's first character and of its line break. */
  lineStart: number;
  lineEnd: number;
}

const lineIndexes = new WeakMap<Document, number[]>();

export function positionAt(document: Document, offset: number): Position {
  const { text } = document;
  let starts = lineIndexes.get(document);
  if (!starts) {
    starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
    lineIndexes.set(document, starts);
  }
  const line = lastAtOrBefore(starts, offset);
  const lineStart = starts[line] ?? 0;
  const nextStart = starts[line + 1];
  const lineEnd = nextStart === undefined ? text.length : nextStart - (text.startsWith('\r\n', nextStart - 2) ? 2 : 1);
  return { line: line + 1, column: offset - lineStart + 1, lineStart, lineEnd };
}
