import { printable } from '../core/printable.ts';

/** A spreadsheet runs a cell that starts like this, even after spaces, and in full-width forms too. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

/** Rows as RFC 4180 has them. Every cell is quoted, since some spreadsheets split at semicolons and tabs too. */
export function csv(rows: readonly (readonly string[])[]): string {
  const cell = (text: string): string => {
    const safe = printable(text, '\n');
    return `"${FORMULA.test(safe) ? "'" : ''}${safe.replaceAll('"', '""')}"`;
  };
  return rows.map((row) => `${row.map(cell).join(',')}\r\n`).join('');
}
