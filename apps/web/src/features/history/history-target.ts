/** Where the history view opens. */
export interface Place {
  /** Without one, it opens at the live screen. */
  row?: number;
  /** The row goes at the top, in place of the terminal's own scrollback. Otherwise it has some context above it. */
  isExact?: boolean;
  /** Opens the find bar with this text, which the row has. */
  find?: string;
}
