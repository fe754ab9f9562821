import stringWidth from 'fast-string-width';
import { oneLine } from '../core/printable.ts';

const GAP = 2;
const SHORTEST_LAST_COLUMN = 20;

function cut(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  let kept = '';
  for (const character of text) {
    if (stringWidth(kept + character) >= width) break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}

/** Rows in aligned columns. Given a terminal's `width`, the last column is cut to fit. */
export function table(rows: readonly (readonly string[])[], width?: number): string[] {
  const cells = rows.map((row) => row.map(oneLine));
  const widths = (cells[0] ?? [])
    .slice(0, -1)
    .map((_, column) => cells.reduce((widest, row) => Math.max(widest, stringWidth(row[column] ?? '')), 0) + GAP);
  const room = width && Math.max(width - widths.reduce((sum, column) => sum + column, 0), SHORTEST_LAST_COLUMN);
  return cells.map((row) => {
    const padded = widths.map(
      (columnWidth, column) => (row[column] ?? '') + ' '.repeat(columnWidth - stringWidth(row[column] ?? '')),
    );
    const last = row.at(-1) ?? '';
    return (padded.join('') + (room ? cut(last, room) : last)).trimEnd();
  });
}
