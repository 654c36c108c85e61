/** Says where the history view opens. */
export interface HistoryTarget {
  /** The row to show. Without a row, the view opens at the live screen. */
  row?: number;
  /**
   * Puts the row at the very top, so that the view lines up with the scrollback that it replaces. Otherwise a few rows
   * of context are shown above the row.
   */
  isExact?: boolean;
  /** Opens the find bar with this text. If `row` is set, that row is the current match. */
  find?: string;
}
