// Splits the text of a dialog that asks to approve a file edit into rows, for either dashboard to colour.

export interface DiffRow {
  text: string;
  kind: 'plain' | 'file' | 'hunk' | 'added' | 'removed';
}

const KIND_BY_MARK: Record<string, DiffRow['kind']> = { '+': 'added', '-': 'removed', '@': 'hunk' };

export function diffRows(diff: string): DiffRow[] {
  const lines = diff.split('\n');
  const firstHunk = lines.findIndex((line) => line.startsWith('@@'));
  // Above the first hunk are the agent's own words and the file's name, where a + or a - marks no change.
  const rows = lines.map(
    (text, index): DiffRow => ({ text, kind: (index >= firstHunk && KIND_BY_MARK[text[0] ?? '']) || 'plain' }),
  );
  const path = /^--- (.+)/.exec(lines[firstHunk - 2] ?? '')?.[1];
  if (path === undefined || lines[firstHunk - 1] !== `+++ ${path}`) return rows;
  // Name the file once, and leave out a first hunk header that has no line numbers.
  return rows.toSpliced(firstHunk - 2, lines[firstHunk] === '@@' ? 3 : 2, { text: path, kind: 'file' });
}
