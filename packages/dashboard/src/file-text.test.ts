import { expect, test } from 'vitest';
import { describeFile } from './file-text.ts';

const file = { path: 'a', from: null, oldKind: 'file', kind: 'file', binary: false, insertions: 0, deletions: 0 };

test.each([
  [{ insertions: 1 }, ''],
  [{ oldKind: null, insertions: 1 }, ''],
  [{ oldKind: null }, 'Added an empty file.'],
  [{ kind: null }, 'Deleted an empty file.'],
  [{ oldKind: null, kind: 'executable', insertions: 1 }, 'Added an executable file.'],
  [{ oldKind: null, kind: 'link', insertions: 1 }, 'Added a symbolic link.'],
  [{ oldKind: null, binary: true }, 'Added a binary or very large file.'],
  [{ path: 'a.PNG', kind: null, binary: true }, 'Deleted an image.'],
  [{ from: 'b' }, 'Renamed from b. Its content is the same.'],
  [{ from: 'b', kind: 'executable', deletions: 1 }, 'Renamed from b. Made executable.'],
  [{ oldKind: 'executable' }, 'No longer executable. Its content is the same.'],
  [{ oldKind: 'link', insertions: 1 }, 'Was a symbolic link, and is now a file.'],
  [{ oldKind: 'link', kind: 'link', insertions: 1 }, 'This symbolic link has a new target.'],
  [{ oldKind: 'submodule', kind: 'submodule' }, 'This submodule has another commit, or changes of its own.'],
])('%j is described as %j', (change, text) => {
  expect(describeFile({ ...file, ...change })).toBe(text);
});
