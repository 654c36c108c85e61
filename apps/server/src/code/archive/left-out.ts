// A checkpoint leaves out very large files, nested repositories and the changes in submodules. A rescue has the unsaved
// work among them. The trash has the nested repositories whole, but only for a while.

import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { errorMessage } from '@roam/protocol/errors';
import type { Git } from '../../host/git/git.ts';
import type { Variables } from '../../host/git/program.ts';
import type { RescueRecord } from '../../platform/database/records/code.ts';
import { realFolder } from '../../platform/folders.ts';
import { shortenList } from '../../platform/shorten-list.ts';
import { CHECKPOINT_FLAGS, coveredBy, GITLINK, nulSeparated, RAW } from '../checkpoints/format.ts';
import { findRescuedFiles } from '../worktrees/rescue.ts';
import { toText } from '../worktrees/trash/files.ts';
import type { Worktree } from '../worktrees/worktree.ts';

async function requireRescue(git: Git, ref: string): Promise<string> {
  const commit = await findRescuedFiles(git, ref);
  if (!commit) throw new Error('that ref has been deleted');
  return commit;
}

async function restoreFiles(git: Git, ref: string, leftOut: string[]): Promise<void> {
  const commit = await requireRescue(git, ref);
  const isLeftOut = coveredBy(leftOut);
  const paths = (await git.fields(['ls-tree', '-r', '-z', commit], RAW))
    .filter((entry) => !entry.startsWith(GITLINK))
    .map((entry) => entry.slice(entry.indexOf('\t') + 1))
    .filter(isLeftOut);
  if (paths.length === 0) return;
  const restore = ['restore', `--source=${commit}`, '--worktree', '--pathspec-from-file=-', '--pathspec-file-nul'];
  await git.text([...CHECKPOINT_FLAGS, '--literal-pathspecs', ...restore], { ...RAW, input: nulSeparated(paths) });
}

/** The repository gets its commit and its files. Its other branches and its stashes are parents of the rescue. */
async function restoreNested(outer: Git, gitDir: string, { path, ref, head }: RescueRecord['nested'][number]) {
  const commit = await requireRescue(outer, ref);
  const folder = join(outer.folder, path);
  await mkdir(folder, { recursive: true });
  if (realFolder(folder) !== folder) throw new Error('a symbolic link is in its place');
  const git = outer.in(folder).with({ GIT_CEILING_DIRECTORIES: dirname(folder) });
  const run = (...args: string[]) => git.text([...CHECKPOINT_FLAGS, ...args]);
  if (!existsSync(join(folder, '.git'))) await run('init', '--quiet');
  await run('fetch', '--no-tags', '--no-recurse-submodules', '--no-write-fetch-head', '--', gitDir, `+${ref}:${ref}`);
  if (head) await run('reset', '--quiet', '--hard', head);
  await run('restore', `--source=${commit}`, '--worktree', '--', '.');
}

/** `leftOut` has raw paths. What `comesFromTrash` is left for later. Returns notes on what could not be put back. */
export async function restoreLeftOut(
  worktree: Worktree,
  env: Variables,
  leftOut: string[],
  rescue: RescueRecord | undefined,
  comesFromTrash: (path: string) => boolean,
): Promise<string[]> {
  const git = worktree.git(env);
  const notes: string[] = [];
  const noteFailure = (what: string, ref: string) => (error: unknown) =>
    notes.push(`${what} could not be restored from ${ref}: ${errorMessage(error).replace(/\.$/, '')}.`);
  if (rescue && leftOut.length > 0)
    await restoreFiles(git, rescue.ref, leftOut).catch(noteFailure('The largest files', rescue.ref));
  for (const nested of rescue?.nested.filter(({ path }) => !comesFromTrash(join(path, '.git'))) ?? [])
    await restoreNested(git, worktree.record.gitDir, nested).catch(noteFailure(nested.path, nested.ref));
  const missing = leftOut.map(toText).filter((path) => !existsSync(join(worktree.path, path)) && !comesFromTrash(path));
  if (missing.length > 0) notes.push(`These did not come back: ${shortenList(missing).join(', ')}`);
  return notes;
}
