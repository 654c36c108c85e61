// A checkpoint is one commit. Its parents are the session's previous checkpoint and the commits that it needs, so one
// ref keeps all of a session's checkpoints. Its tree has:
//
//   files/         every file that git does not ignore, as `git add` would store it
//   index/         what was staged
//   exact/         the bytes of the files that git would check out differently, such as with other line ends
//   operation/     git's own files about an unfinished merge, rebase, cherry-pick or revert
//   manifest.json  the rest
//
// Paths in this folder are raw paths (see worktrees/trash/files.ts).

import * as z from 'zod';
import type { Git } from '../../host/git/git.ts';
import { SCRATCH_INDEX_FLAGS } from '../../host/git/scratch-index.ts';

export const RAW = { encoding: 'latin1' } as const;
export const GITLINK = '160000';
export const NO_MODE = '000000';

/** A checkpoint is roam's own business, so it runs none of the repository's hooks. */
export const CHECKPOINT_FLAGS = [...SCRATCH_INDEX_FLAGS, '-c', 'core.hooksPath=/dev/null'];

export const checkpointRef = (sessionId: string) => `refs/roam/turns/${sessionId}`;

const readingOptions = (checkpoint: string) => ({ ...RAW, action: `read the checkpoint ${checkpoint.slice(0, 12)}` });

/** Returns the id of one of a checkpoint's trees. */
export async function treeOf(git: Git, checkpoint: string, name: 'files' | 'index' = 'files'): Promise<string> {
  const entry = await git.text(['ls-tree', '--full-tree', checkpoint, '--', name], readingOptions(checkpoint));
  // git stores no empty folder.
  return /^\d+ tree (\w+)/.exec(entry)?.[1] ?? git.emptyTree();
}

const paths = z.array(z.string());

/** This is a stored format. Add only optional fields. */
const manifestSchema = z.object({
  version: z.literal(1),
  /** Null on a branch that has no commit yet. */
  head: z.string().nullable(),
  /** The branch that is checked out or being rebased, as a full ref, and its commit. */
  branch: z.object({ ref: z.string(), tip: z.string().nullable() }).nullable(),
  isDetached: z.boolean(),
  /** The index's entries for the files in conflict, in the form that `git update-index --index-info` takes. */
  conflicts: z.array(z.string()),
  intentToAdd: paths,
  assumeUnchanged: paths,
  skipWorktree: paths,
  /** The permissions of each file that has changed, is in `exact/`, or has unusual ones. git keeps only the execute bit. */
  permissions: z.array(z.tuple([z.string(), z.int()])),
  /** These two lists name what existed and is not in the checkpoint. A folder ends in a slash. */
  leftOut: paths,
  ignored: paths,
  /** Paths within `ignored` that are known not to have existed. */
  absent: paths,
});
export type Manifest = z.infer<typeof manifestSchema>;

export async function readManifest(git: Git, checkpoint: string): Promise<Manifest> {
  const json = await git.text(['cat-file', 'blob', `${checkpoint}:manifest.json`], readingOptions(checkpoint));
  return manifestSchema.parse(JSON.parse(json));
}

/** The folders that contain a path, outermost first, without a slash at the end. */
export const foldersAbove = (path: string) => [...path.matchAll(/\/(?!$)/g)].map(({ index }) => path.slice(0, index));

/** Returns a test for whether a path is in the list, or is within one of the list's folders. */
export function coveredBy(list: string[]): (path: string) => boolean {
  const entries = new Set(list);
  return (path) => entries.has(path) || foldersAbove(path).some((folder) => entries.has(`${folder}/`));
}

export const nulSeparated = (fields: string[]) => fields.map((field) => `${field}\0`).join('');
