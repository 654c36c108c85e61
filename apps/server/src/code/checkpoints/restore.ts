// Puts a checkout back to a checkpoint: its files, its index, HEAD, and an unfinished merge or rebase.

import type { Git } from '../../host/git/git.ts';
import { AS_ROAM } from '../../host/git/history.ts';
import { pathsOf } from '../worktrees/converted-files.ts';
import { toText } from '../worktrees/trash/files.ts';
import { type Checkpoint, captureCheckpoint } from './capture.ts';
import {
  CHECKPOINT_FLAGS,
  coveredBy,
  foldersAbove,
  type Manifest,
  nulSeparated,
  RAW,
  readManifest,
  treeOf,
} from './format.ts';
import { findRebasedBranch, readSavedOperation, writeOperation } from './operation.ts';
import { planFiles } from './plan-files.ts';
import { restoreFiles } from './restore-files.ts';
import { isSparse } from './status.ts';

/** The reflog's note on a branch that a restore has moved. */
export const RESTORE_NOTE = 'roam: restore a checkpoint';

export interface Restore {
  /** The checkpoint from `captureBeforeRestore`. */
  from: string;
  to: string;
  /**
   * `restore` goes back to the checkpoint's branch, and moves that branch to the checkpoint's commit. `move` moves the
   * current branch to that commit, for a new worktree. `keep` changes no commit, and leaves the files as unstaged changes.
   */
  head: 'restore' | 'move' | 'keep';
  /** A folder that must not be removed when it becomes empty. */
  keptFolder?: string;
}

/** Takes the checkpoint that can undo a restore of `target`. It also has the ignored files that the restore would overwrite. */
export async function captureBeforeRestore(git: Git, sessionId: string, target: string): Promise<Checkpoint> {
  const plain = await captureCheckpoint(git, sessionId);
  const added = pathsOf((await planFiles(git, plain.id, target)).writes.filter(({ isNew }) => isNew));
  const isIgnored = coveredBy(plain.manifest.ignored);
  const atRisk = added.filter((path) => [path, ...foldersAbove(path)].some(isIgnored));
  return atRisk.length === 0 ? plain : captureCheckpoint(git, sessionId, { ignored: atRisk });
}

/** Sets a ref, or deletes it if `commit` is null. */
export function moveRef(git: Git, ref: string, commit: string | null, ...flags: string[]): Promise<string> {
  const change = commit === null ? ['-d', ref] : [ref, commit];
  const command = [...CHECKPOINT_FLAGS, 'update-ref', '-m', RESTORE_NOTE, ...flags, ...change];
  return git.with(AS_ROAM).text(command, { action: `move ${ref}` });
}

async function restoreHead(git: Git, { head, branch, isDetached }: Manifest): Promise<void> {
  if (isDetached && ((await git.branch()) !== undefined || (await git.commitOf('HEAD')) !== head))
    await moveRef(git, 'HEAD', head, '--no-deref');
  if (!branch) return;
  if (((await git.commitOf(branch.ref)) ?? null) !== branch.tip) await moveRef(git, branch.ref, branch.tip);
  if (!isDetached && (await git.tryText('symbolic-ref', '--quiet', 'HEAD')) !== branch.ref)
    await git.with(AS_ROAM).text([...CHECKPOINT_FLAGS, 'symbolic-ref', '-m', RESTORE_NOTE, 'HEAD', branch.ref]);
}

async function restoreIndex(git: Git, tree: string, manifest: Partial<Manifest>): Promise<void> {
  const action = `put the index back in ${git.folder}`;
  const run = (args: string[], fields: string[] = []) =>
    git.text([...CHECKPOINT_FLAGS, ...args], { ...RAW, input: nulSeparated(fields), action });
  const { conflicts = [], intentToAdd = [], assumeUnchanged = [], skipWorktree = [] } = manifest;

  await run(['read-tree', '--reset', '--no-recurse-submodules', tree]);
  if (conflicts.length > 0) await run(['update-index', '-z', '--index-info'], conflicts);
  // Each of these marks is skipped if git refuses it, as it does for a file that was left alone and has gone.
  const mark = (args: string[], paths: string[]) => paths.length > 0 && run(args, paths).catch(() => {});
  const fromInput = ['--pathspec-from-file=-', '--pathspec-file-nul'];
  await mark(['--literal-pathspecs', 'add', '--intent-to-add', '--force', ...fromInput], intentToAdd);
  await mark(['update-index', '--assume-unchanged', '-z', '--stdin'], assumeUnchanged);
  await mark(['update-index', '--skip-worktree', '-z', '--stdin'], skipWorktree);
  await git.attempt([...CHECKPOINT_FLAGS, 'update-index', '-q', '--unmerged', '--refresh']);
  if (await isSparse(git)) await git.attempt([...CHECKPOINT_FLAGS, 'sparse-checkout', 'reapply']);
}

/** Running it again finishes a restore that was cut short. Returns a checkpoint of the result, and the paths left alone, as text. */
export async function restoreCheckpoint(
  git: Git,
  sessionId: string,
  { from, to, head, keptFolder = git.folder }: Restore,
) {
  const plan = await planFiles(git, from, to);
  const { target } = plan;
  const obstructed = await restoreFiles(git, to, plan, keptFolder);

  if (head === 'restore') await restoreHead(git, target);
  if (head === 'move' && target.head && target.head !== (await git.commitOf('HEAD')))
    await moveRef(git, 'HEAD', target.head);
  if (head === 'keep') {
    const { head: commit, assumeUnchanged, skipWorktree } = await readManifest(git, from);
    await restoreIndex(git, commit ?? (await git.emptyTree()), { assumeUnchanged, skipWorktree });
  } else {
    await restoreIndex(git, await treeOf(git, to, 'index'), target);
  }

  const operation = head === 'keep' ? new Map() : await readSavedOperation(git, to);
  // Finishing a rebase moves the branch that it names, which belongs to another worktree.
  if (head === 'move' && findRebasedBranch(operation)) operation.clear();
  await writeOperation(await git.text(['rev-parse', '--absolute-git-dir']), operation);
  const result = await captureCheckpoint(git, sessionId, { written: pathsOf(plan.writes) });
  return { checkpoint: result.id, leftAlone: [...plan.leftAlone, ...obstructed].map(toText) };
}

/** Fills a worktree that has just been made with a checkpoint's commit, index and files. It stays on its own branch. Returns the paths that are missing. */
export async function fillFromCheckpoint(git: Git, sessionId: string, checkpoint: string): Promise<string[]> {
  const { id } = await captureBeforeRestore(git, sessionId, checkpoint);
  return (await restoreCheckpoint(git, sessionId, { from: id, to: checkpoint, head: 'move' })).leftAlone;
}
