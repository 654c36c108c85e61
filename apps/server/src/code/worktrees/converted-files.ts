// git does not always store a file as it is: a clean filter, `ident`, or a conversion of line ends or of the encoding
// can lose bytes. This finds the files that it would not give back exactly. Paths are raw (see trash/files.ts).

import { lstatSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Git } from '../../host/git/git.ts';
import { SCRATCH } from '../../host/git/scratch-index.ts';
import { toBytes, toRaw } from './trash/files.ts';

const RAW = { encoding: 'latin1' } as const;

/** These are large, and LFS loses no bytes. */
const WITHOUT_LFS = ['.', ':(exclude,attr:filter=lfs)'];

export interface IndexedFile {
  mode: string;
  blob: string;
  path: string;
}

/** A file, and the id that its bytes on disk have as a blob. */
type ConvertedFile = IndexedFile & { exactBlob: string };

/** `--stdin-paths` has no `-z`, but reads C's quoting. */
const quoted = (path: string) =>
  `"${path.replace(/["\\\x00-\x1f]/g, (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`)}"`;

export async function hashFiles(git: Git, paths: string[], ...flags: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const input = paths.map((path) => `${quoted(path)}\n`).join('');
  return git.lines([...SCRATCH, 'hash-object', ...flags, '--stdin-paths'], { ...RAW, input });
}

function isFile(path: string): boolean {
  try {
    return lstatSync(toBytes(path)).isFile();
  } catch {
    return false;
  }
}

/** The regular files of the index that are on disk. */
export async function indexedFiles(git: Git, pathspecs: string[] = []): Promise<IndexedFile[]> {
  const fields = await git.fields([...SCRATCH, 'ls-files', '-z', '--stage', '--', ...pathspecs], RAW);
  return fields.flatMap((field) => {
    const [, mode, blob = '', path = ''] = /^(100\d+) (\w+) 0\t(.*)$/s.exec(field) ?? [];
    return mode && isFile(join(toRaw(git.folder), path)) ? { mode, blob, path } : [];
  });
}

/** Those of the files whose bytes on disk are not the bytes of their blob. */
export async function convertedAmong(git: Git, files: IndexedFile[]): Promise<ConvertedFile[]> {
  const ids = await hashFiles(git, pathsOf(files), '--no-filters');
  return files
    .map((file, index) => ({ ...file, exactBlob: ids[index] ?? '' }))
    .filter((file) => file.exactBlob !== file.blob);
}

/** The files of the index that a checkout would not write as they now are. */
export async function filesNotReproduced(git: Git): Promise<ConvertedFile[]> {
  const converted = await convertedAmong(git, await indexedFiles(git, WITHOUT_LFS));
  if (converted.length === 0) return [];
  // In the checkout's own git folder, which goes with it if the server is killed now.
  const folder = await git.pathOf('roam-trial-checkout');
  try {
    const input = converted.map(({ path }) => `${path}\0`).join('');
    const flags = ['--force', '--ignore-skip-worktree-bits', `--prefix=${folder}/`, '-z', '--stdin'];
    // A file whose smudge filter fails is missing afterwards, and so counts as not reproduced.
    await git.attempt([...SCRATCH, 'checkout-index', ...flags], { ...RAW, input });
    const copyOf = (path: string) => join(toRaw(folder), path);
    const written = pathsOf(converted).filter((path) => isFile(copyOf(path)));
    const ids = await hashFiles(git, written.map(copyOf), '--no-filters');
    const copies = new Map(written.map((path, index) => [path, ids[index]]));
    return converted.filter(({ path, exactBlob }) => copies.get(path) !== exactBlob);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The files that look unchanged to git, though it holds only a part of them, as with a notebook's stripped output. */
export async function filesStoredInPart(git: Git): Promise<string[]> {
  const files = await filesNotReproduced(git);
  const cleaned = await hashFiles(git, pathsOf(files));
  return pathsOf(files.filter(({ blob }, index) => cleaned[index] === blob));
}

export const pathsOf = (files: { path: string }[]) => files.map(({ path }) => path);
