const MAX_LINES = 15;

/** Cuts a long list for an error message, and says how many lines were left out. */
export function shortenList(lines: string[]): string[] {
  const rest = lines.length - MAX_LINES;
  return rest > 1 ? [...lines.slice(0, MAX_LINES), `… and ${rest} more`] : lines;
}
