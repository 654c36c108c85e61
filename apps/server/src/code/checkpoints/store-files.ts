// Writes files to git's object store.

import type { Git } from '../../host/git/git.ts';
import { createEmptyIndex, withScratchIndex } from '../../host/git/scratch-index.ts';
import { filterUnreproducible, hashFiles, pathsOf } from '../worktrees/converted-files.ts';
import { CHECKPOINT_FLAGS, NO_MODE, nulSeparated, RAW } from './format.ts';
import type { SelectedFile } from './select-files.ts';
import type { TreeEntry } from './status.ts';

const CONVERSIONS = ['filter', 'eol', 'ident', 'working-tree-encoding'];

/** Stores the files as `git add` would. From their `indexed` entries, git decides on their modes and line ends. */
async function addFiles(scratch: Git, paths: string[], indexed: TreeEntry[]): Promise<TreeEntry[]> {
  const update = (flags: string[], fields: string[]) =>
    scratch.text([...CHECKPOINT_FLAGS, 'update-index', '-z', ...flags], {
      ...RAW,
      input: nulSeparated(fields),
      action: `save the files in ${scratch.folder}`,
    });
  const wanted = new Set(paths);
  const known = indexed.filter(({ path, mode }) => mode !== NO_MODE && wanted.has(path));
  if (known.length > 0)
    await update(
      ['--index-info'],
      known.map(({ mode, id, path }) => `${mode} ${id}\t${path}`),
    );
  await update(['--add', '--remove', '--replace', '--stdin'], paths);
  const fields = await scratch.fields([...CHECKPOINT_FLAGS, 'ls-files', '-z', '--stage'], RAW);
  return fields.map((field) => {
    const [mode = '', id = ''] = field.split(' ', 2);
    return { mode, id, path: field.slice(field.indexOf('\t') + 1) };
  });
}

/** Says of each file what git may do to it at a checkout. Git LFS loses nothing, and its files are large. */
async function readConversions(git: Git, paths: string[]): Promise<('lfs' | 'some' | 'none')[]> {
  const check = [...CHECKPOINT_FLAGS, 'check-attr', '-z', '--stdin', ...CONVERSIONS];
  const [fields, lineEndSettings = ''] = await Promise.all([
    git.fields(check, { ...RAW, input: nulSeparated(paths) }),
    git.tryText('config', '--get-regexp', String.raw`^core\.(autocrlf|eol)$`),
  ]);
  const mayWriteCrlf = lineEndSettings.split('\n').some((line) => line && !/ (false|input|lf|native)$/.test(line));
  return paths.map((_, index) => {
    // Each answer is three fields: the path, the attribute and its value.
    const values = CONVERSIONS.map((_, column) => fields[3 * (index * CONVERSIONS.length + column) + 2] ?? '');
    if (values[0] === 'lfs') return 'lfs';
    return mayWriteCrlf || values.some((value) => !['unspecified', 'unset', 'lf'].includes(value)) ? 'some' : 'none';
  });
}

/**
 * `exact` has the bytes of the files that git would check out differently. A file that a filter encrypts is not among
 * them, so its text is never stored.
 */
export async function storeFiles(checkout: Git, selected: SelectedFile[], indexed: TreeEntry[]) {
  if (selected.length === 0) return { files: [], exact: [] };
  // The index holds only these files, because writing a copy of a large index takes longer than all the rest.
  return withScratchIndex(createEmptyIndex(checkout), async (scratch) => {
    const regular = pathsOf(selected.filter(({ stats }) => stats.isFile()));
    const [files, idsOnDisk, conversions] = await Promise.all([
      addFiles(scratch, pathsOf(selected), indexed),
      hashFiles(scratch, regular, '--no-filters'),
      readConversions(scratch, regular),
    ]);
    const storedIds = new Map(files.map(({ path, id }) => [path, id]));
    const converted = regular
      .map((path, index) => ({ path, exactBlob: idsOnDisk[index] ?? '', conversion: conversions[index] }))
      .filter(
        ({ path, exactBlob, conversion }) =>
          conversion === 'some' || (conversion === 'none' && exactBlob !== storedIds.get(path)),
      );
    const inexact = pathsOf(await filterUnreproducible(scratch, converted));
    const ids = await hashFiles(scratch, inexact, '-w', '--no-filters');
    return { files, exact: inexact.map((path, index): TreeEntry => ({ path, mode: '100644', id: ids[index] ?? '' })) };
  });
}
