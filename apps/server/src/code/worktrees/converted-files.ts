// git does not always store a file's exact bytes: a clean filter, `ident`, or a conversion of line ends or of the
// encoding can lose some. This module finds the files that a checkout would not reproduce exactly. All paths here are
// raw paths (see trash/files.ts).

import { lstatSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Git } from '../../host/git/git.ts';
import { SCRATCH_INDEX_FLAGS } from '../../host/git/scratch-index.ts';
import { toBytes, toRaw } from './trash/files.ts';

const RAW = { encoding: 'latin1' } as const;

/** Pathspecs that skip Git LFS files, which are large and which LFS stores without loss. */
const WITHOUT_LFS = ['.', ':(exclude,attr:filter=lfs)'];

/** Pathspecs for the files that have a filter other than LFS. */
export const OTHER_FILTERS = ['.', ':(exclude,attr:!filter)', ':(exclude,attr:filter=lfs)'];

export interface IndexedFile {
  mode: string;
  blob: string;
  path: string;
}

/** `exactBlob` is the blob id of the file's bytes as they are on disk, without any conversion. */
type ConvertedFile = IndexedFile & { exactBlob: string };

/** Quotes a path as a C string. `git hash-object --stdin-paths` and `git fast-import` have no `-z` flag, but accept this. */
export const quotePath = (path: string) =>
  `"${path.replace(/["\\\x00-\x1f]/g, (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`)}"`;

export async function hashFiles(git: Git, paths: string[], ...flags: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const input = paths.map((path) => `${quotePath(path)}\n`).join('');
  return git.lines([...SCRATCH_INDEX_FLAGS, 'hash-object', ...flags, '--stdin-paths'], { ...RAW, input });
}

function isFile(path: string): boolean {
  try {
    return lstatSync(toBytes(path)).isFile();
  } catch {
    return false;
  }
}

/** Lists the regular files that are in the index and exist on disk. */
export async function listIndexedFiles(git: Git, pathspecs: string[] = []): Promise<IndexedFile[]> {
  const fields = await git.fields([...SCRATCH_INDEX_FLAGS, 'ls-files', '-z', '--stage', '--', ...pathspecs], RAW);
  return fields.flatMap((field) => {
    const [, mode, blob = '', path = ''] = /^(100\d+) (\w+) 0\t(.*)$/s.exec(field) ?? [];
    return mode && isFile(join(toRaw(git.folder), path)) ? { mode, blob, path } : [];
  });
}

/** Returns the files whose bytes on disk differ from the bytes of their blob. */
export async function filterConverted(git: Git, files: IndexedFile[]): Promise<ConvertedFile[]> {
  const ids = await hashFiles(git, pathsOf(files), '--no-filters');
  return files
    .map((file, index) => ({ ...file, exactBlob: ids[index] ?? '' }))
    .filter((file) => file.exactBlob !== file.blob);
}

/** Finds the indexed files that a fresh checkout would write with different bytes than they have on disk. */
export async function findUnreproducibleFiles(git: Git): Promise<ConvertedFile[]> {
  return filterUnreproducible(git, await filterConverted(git, await listIndexedFiles(git, WITHOUT_LFS)));
}

/** Checks the files out on trial, and returns those whose bytes are then not `exactBlob`. */
export async function filterUnreproducible<File extends { path: string; exactBlob: string }>(
  git: Git,
  converted: File[],
): Promise<File[]> {
  if (converted.length === 0) return [];
  // The trial checkout goes in the worktree's own git folder, so it is deleted with the worktree even after a crash.
  const folder = await mkdtemp(await git.pathOf('roam-trial-checkout-'));
  try {
    const input = converted.map(({ path }) => `${path}\0`).join('');
    const flags = ['--force', '--ignore-skip-worktree-bits', `--prefix=${folder}/`, '-z', '--stdin'];
    // A file whose smudge filter fails is missing afterwards, and so counts as not reproduced.
    await git.attempt([...SCRATCH_INDEX_FLAGS, 'checkout-index', ...flags], { ...RAW, input });
    const copyOf = (path: string) => join(toRaw(folder), path);
    const written = pathsOf(converted).filter((path) => isFile(copyOf(path)));
    const ids = await hashFiles(git, written.map(copyOf), '--no-filters');
    const copies = new Map(written.map((path, index) => [path, ids[index]]));
    return converted.filter(({ path, exactBlob }) => copies.get(path) !== exactBlob);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/**
 * Finds the files that git reports as unchanged although it stores only part of them, such as a notebook whose output a
 * filter strips.
 */
export async function findPartlyStoredFiles(git: Git): Promise<string[]> {
  const files = await findUnreproducibleFiles(git);
  const cleaned = await hashFiles(git, pathsOf(files));
  return pathsOf(files.filter(({ blob }, index) => cleaned[index] === blob));
}

export const pathsOf = (files: { path: string }[]) => files.map(({ path }) => path);
