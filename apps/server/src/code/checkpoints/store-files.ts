// Writes files to git's object store.

import type { Git } from '../../host/git/git.ts';
import { createEmptyIndex, withScratchIndex } from '../../host/git/scratch-index.ts';
import { filterUnreproducible, hashFiles, pathsOf } from '../worktrees/converted-files.ts';
import { CHECKPOINT_FLAGS, NO_MODE, nulSeparated, RAW } from './format.ts';
import type { SelectedFile } from './select-files.ts';
import type { TreeEntry } from './status.ts';

const ATTRIBUTES = ['filter', 'text', 'crlf', 'eol', 'ident', 'working-tree-encoding'];
const STRIPS_CR = /^(text=|crlf=|eol=lf$)/;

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

/** What git may do to a file: nothing, only take out its CRs when it stores it, or also change it at a checkout. */
type Conversion = 'none' | 'strips-cr' | 'any';

/** What git's settings do to the files that have no attributes. */
export async function readUsualConversion(git: Git): Promise<Conversion> {
  const settings = (await git.tryText('config', '--get-regexp', String.raw`^core\.(autocrlf|eol)$`)) ?? '';
  if (settings.split('\n').some((line) => line && !/ (false|input|lf|native)$/.test(line))) return 'any';
  return / input$/m.test(settings) ? 'strips-cr' : 'none';
}

/** Returns the files that git may convert, with the ids of their bytes. Git LFS loses nothing, and its files are large. */
async function hashConvertible(git: Git, paths: string[], usual: Conversion) {
  const check = [...CHECKPOINT_FLAGS, 'check-attr', '-z', '--stdin', ...ATTRIBUTES];
  const fields = await git.fields(check, { ...RAW, input: nulSeparated(paths) });
  const convertible = paths.flatMap((path, index) => {
    // Each answer is three fields: the path, the attribute and its value.
    const set = ATTRIBUTES.map(
      (name, column) => `${name}=${fields[3 * (index * ATTRIBUTES.length + column) + 2]}`,
    ).filter((attribute) => !/=(unspecified|unset)$/.test(attribute));
    if (set.includes('filter=lfs') || (usual === 'none' && set.length === 0)) return [];
    return { path, onlyStripsCr: usual !== 'any' && set.every((attribute) => STRIPS_CR.test(attribute)) };
  });
  const ids = await hashFiles(git, pathsOf(convertible), '--no-filters');
  return convertible.map((file, index) => ({ ...file, exactBlob: ids[index] ?? '' }));
}

/**
 * `exact` has the bytes of the files that git would check out differently. A file that a filter encrypts is not among
 * them, so its text is never stored.
 */
export async function storeFiles(checkout: Git, selected: SelectedFile[], indexed: TreeEntry[], usual: Conversion) {
  if (selected.length === 0) return { files: [], exact: [] };
  // The index holds only these files, because writing a copy of a large index takes longer than all the rest.
  return withScratchIndex(createEmptyIndex(checkout), async (scratch) => {
    const [files, convertible] = await Promise.all([
      addFiles(scratch, pathsOf(selected), indexed),
      hashConvertible(scratch, pathsOf(selected.filter(({ stats }) => stats.isFile())), usual),
    ]);
    const storedIds = new Map(files.map(({ path, id }) => [path, id]));
    const converted = convertible.filter(
      ({ path, exactBlob, onlyStripsCr }) => !onlyStripsCr || exactBlob !== storedIds.get(path),
    );
    const inexact = pathsOf(await filterUnreproducible(scratch, converted));
    const ids = await hashFiles(scratch, inexact, '-w', '--no-filters');
    return { files, exact: inexact.map((path, index): TreeEntry => ({ path, mode: '100644', id: ids[index] ?? '' })) };
  });
}
