import stringWidth from 'string-width';
import { escapeControls } from './print.ts';

/** Aligns cells in columns, and returns one line for each row. */
export function formatTable(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(escapeControls));
  const columnWidth = (column: number) => Math.max(...cells.map((row) => stringWidth(row[column] ?? '')));
  const widths = (cells[0] ?? []).map((_, column) => columnWidth(column));
  return cells.map((row) =>
    row
      .map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - stringWidth(cell)))
      .join('  ')
      .trimEnd(),
  );
}
