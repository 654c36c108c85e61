import { expect, test } from 'vitest';
import { diffRows } from './dialog-diff.ts';

const rowsOf = (...lines: string[]) => diffRows(lines.join('\n')).map(({ kind, text }) => `${kind}: ${text}`);

test("a file is named once, and the agent's own words are not taken for changes", () => {
  expect(rowsOf('- Edit?', '--- a.ts', '+++ a.ts', '@@', '-old', '+new', ' same')).toEqual([
    'plain: - Edit?',
    'file: a.ts',
    'removed: -old',
    'added: +new',
    'plain:  same',
  ]);
});

test('both names of a renamed file are kept, and so are changed lines that look like a header', () => {
  expect(rowsOf('--- a', '+++ b', '@@ -1 +1 @@', '--- c', '+++ c', '@@')).toEqual([
    'plain: --- a',
    'plain: +++ b',
    'hunk: @@ -1 +1 @@',
    'removed: --- c',
    'added: +++ c',
    'hunk: @@',
  ]);
});
