export interface LineComment {
  path: string;
  line: number;
  /** True if the comment is on a deleted line. `line` then counts in the old version of the file. */
  isOld: boolean;
  /** The text of the line, so that the agent can find the line even if it has moved. */
  quote: string;
  text: string;
}

const MAX_QUOTE_LENGTH = 200;

export const commentLocation = ({ path, line, isOld }: LineComment) =>
  `${path}:${line}${isOld ? ' (a deleted line)' : ''}`;

/** Joins all review comments into one message for the agent, sorted by file and line. */
export function formatComments(comments: LineComment[]): string {
  const parts = comments
    .toSorted((a, b) => a.path.localeCompare(b.path) || a.line - b.line)
    .map(
      (comment) =>
        `${commentLocation(comment)}\n> ${comment.quote.trim().slice(0, MAX_QUOTE_LENGTH)}\n${comment.text.trim()}`,
    );
  return ['Address these review comments on your changes.', ...parts].join('\n\n');
}
