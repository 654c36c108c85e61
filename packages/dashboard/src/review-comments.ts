export interface LineComment {
  path: string;
  line: number;
  /** The line was deleted, and its number is of the file before. */
  isOld: boolean;
  /** The line's text, by which the agent finds it even if it has moved. */
  quote: string;
  text: string;
}

const MAX_QUOTE_LENGTH = 200;

export const placeOf = ({ path, line, isOld }: LineComment) => `${path}:${line}${isOld ? ' (a deleted line)' : ''}`;

/** All comments as one message, in the order of the files. */
export function commentsMessage(comments: LineComment[]): string {
  const parts = comments
    .toSorted((a, b) => a.path.localeCompare(b.path) || a.line - b.line)
    .map((one) => `${placeOf(one)}\n> ${one.quote.trim().slice(0, MAX_QUOTE_LENGTH)}\n${one.text.trim()}`);
  return ['Address these review comments on your changes.', ...parts].join('\n\n');
}
