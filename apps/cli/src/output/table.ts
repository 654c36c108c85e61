import stringWidth from 'string-width';
import { plain } from './print.ts';

/** Lines up cells in columns. The last column runs free. */
export function table(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(plain));
  const widthOf = (column: number) => Math.max(...cells.map((row) => stringWidth(row[column] ?? '')));
  const widths = (cells[0] ?? []).map((_, column) => widthOf(column));
  return cells.map((row) =>
    row
      .map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - stringWidth(cell)))
      .join('  ')
      .trimEnd(),
  );
}
