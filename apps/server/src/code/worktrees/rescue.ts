// A rescue saves a worktree's unsaved work under a ref in its repository, so that the worktree can be deleted.

import { basename, join } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import type { CleanUp } from '@roam/protocol/repos';
import { join as shellJoin } from 'shlex';
import type { Git } from '../../host/git/git.ts';
import { AS_ROAM, commitAsRoam, listCommits, readReflog } from '../../host/git/history.ts';
import type { Variables } from '../../host/git/program.ts';
import { firstFree } from '../../platform/ids.ts';
import { formatRestoreBytesCommand, formatRestoreLfsCommand, makeExactCopy } from './exact-copy.ts';
import { type UnsavedWork, writeTrees } from './uncommitted.ts';
import type { Worktree } from './worktree.ts';

const RESCUE_REF_PREFIX = 'refs/roam/rescue/';

/**
 * This ref's reflog keeps the amended, reset and squashed commits of removed worktrees, until git expires them as
 * usual.
 */
const REMOVED_COMMITS_REF = 'refs/roam/removed';

const EXACT_COPY_SUBJECT = 'The files, byte for byte';

/** The first piece of unsaved work is the worktree's own, and the others are those of nested repositories. */
export const rescueRefOf = (ref: string, index: number) => (index === 0 ? ref : `${ref}.${index}`);

/** Returns the commit of a rescue that can be checked out, or undefined if the rescue has been deleted. */
export async function findRescuedFiles(git: Git, ref: string): Promise<string | undefined> {
  const subject = await git.tryText('log', '-1', '--no-show-signature', '--format=%s', ref, '--');
  return git.commitOf(subject === EXACT_COPY_SUBJECT ? `${ref}^` : ref);
}

/**
 * Commits the staged changes on top of HEAD, and the working files on top of that. Other tips and stashes become extra
 * parents, so that one ref keeps everything.
 */
async function commitSnapshot({ git, head, uncommitted, tips, stashes }: UnsavedWork): Promise<string> {
  const first = head ?? tips[0];
  const committed = first ? await git.text(['rev-parse', `${first}^{tree}`]) : await git.emptyTree();
  const { staged, files } =
    uncommitted.files.length > 0 ? await writeTrees(git, uncommitted) : { staged: committed, files: committed };
  const parent =
    staged === committed || staged === files ? first : await commitAsRoam(git, staged, [first], 'Staged changes');
  const others = [...tips, ...stashes.map(({ id }) => id)].filter((other) => other !== first);
  if (parent && parent === first && files === committed && others.length === 0) return parent;
  return commitAsRoam(git, files, [parent, ...others], 'Uncommitted changes');
}

interface RescueTarget {
  ref: string;
  mainPath: string;
  /**
   * The folder in which the user can check the work out again. `checkoutCommand` does that once a commit is appended.
   */
  folder: string;
  checkoutCommand: string[];
}

/**
 * Returns the commit for a rescue ref, and the shell commands that restore it. Bytes that the snapshot lacks go in a
 * second commit on top of it. That commit is never checked out, because a branch must not get content that a filter is
 * meant to keep out.
 */
async function commitRescue(unsaved: UnsavedWork, { ref, mainPath, folder, checkoutCommand }: RescueTarget) {
  const commit = await commitSnapshot(unsaved);
  const { tree, lfsCommit } = await makeExactCopy(unsaved, commit);
  if (!tree && !lfsCommit) return { tip: commit, steps: [shellJoin([...checkoutCommand, ref])] };
  const steps = [
    ...(lfsCommit ? [formatRestoreLfsCommand(mainPath, ref)] : []),
    shellJoin([...checkoutCommand, `${ref}^`]),
    ...(tree ? [formatRestoreBytesCommand(folder, ref)] : []),
  ];
  const message = [EXACT_COPY_SUBJECT, '', 'To get them back:', ...steps, ''].join('\n');
  return { tip: await commitAsRoam(unsaved.git, tree ?? `${commit}^{tree}`, [commit, lfsCommit], message), steps };
}

/** Saves all unsaved work under rescue refs. If any of it cannot be saved, this throws and nothing is deleted. */
export async function rescueWork(worktree: Worktree, all: UnsavedWork[], env: Variables): Promise<CleanUp['rescue']> {
  const { path, mainPath } = worktree.record;
  const repository = worktree.sharedGit(env);
  const taken = [...(await repository.refs(RESCUE_REF_PREFIX)).keys()];
  const ref = firstFree(RESCUE_REF_PREFIX + basename(path), (name) =>
    taken.some((other) => other === name || other.startsWith(`${name}.`)),
  );

  const noSparseFlags =
    (await repository.in(mainPath).tryText('config', '--type=bool', 'core.sparseCheckout')) === 'true'
      ? ['-c', 'core.sparseCheckout=false']
      : [];
  const guardFlags = await repository.in(mainPath).guardedIf(worktree.isUntrusted).flags();
  const commands: string[] = [];
  for (const [index, unsaved] of all.entries()) {
    const own = rescueRefOf(ref, index);
    // The work is restored beside the old path, because the next agent with the same task would be given that path.
    const folder = unsaved.overlapsWorktreeFiles ? `${path}.rescued.${index}` : join(`${path}.rescued`, unsaved.path);
    const branchFlags = index === 0 ? ['-b', `rescued-${ref.slice(RESCUE_REF_PREFIX.length)}`] : ['--detach'];
    const checkoutCommand = ['git', ...guardFlags, ...noSparseFlags, 'worktree', 'add', ...branchFlags, folder];
    const { tip, steps } = await commitRescue(unsaved, { ref: own, mainPath, folder, checkoutCommand });
    commands.push(...steps);
    await unsaved.git.text(['update-ref', own, tip]);
    if (index > 0)
      await repository.attempt([
        'fetch',
        '--no-tags',
        '--no-recurse-submodules',
        '--no-write-fetch-head',
        '--',
        unsaved.git.folder,
        `${own}:${own}`,
      ]);
    if ((await repository.commitOf(own)) !== tip) {
      const cause = `The repository at ${unsaved.git.folder} could not be saved; it may be a shallow or partial clone.`;
      throw new RoamError('unsaved-work', cause, 'Push its work or move it out of the worktree, and try again.');
    }
  }
  return { ref, commands };
}

/**
 * Keeps the commits that only the reflogs of HEAD and the branch refer to. Both reflogs are deleted with the worktree.
 */
export async function keepReplacedCommits(worktree: Worktree, env: Variables): Promise<void> {
  const { path, branch, start } = worktree.record;
  const checkout = worktree.isIntact() ? worktree.git(env) : undefined;
  const git = worktree.sharedGit(env);
  // git cannot read HEAD's reflog while HEAD points to a branch with no commits.
  if (checkout && !(await checkout.commitOf('HEAD')))
    await checkout.attempt(['update-ref', '--no-deref', 'HEAD', start]);
  const reflog = [...(checkout ? await readReflog(checkout) : []), ...(await readReflog(git, `refs/heads/${branch}`))];
  const tips = [
    start,
    await checkout?.commitOf('HEAD'),
    await git.commitOf(`refs/heads/${branch}`),
    ...reflog.map(({ id }) => id),
  ].filter((tip) => tip !== undefined);
  const survivingRefs = [`--exclude=${branch}`, '--branches', '--tags', `--glob=${RESCUE_REF_PREFIX}*`];
  const unreachable = new Set(
    (await listCommits(git, tips, (await worktree.baseTips(git)).all, survivingRefs)).map(({ id }) => id),
  );
  const parents = tips.filter((tip) => unreachable.has(tip));
  if (parents.length === 0) return;
  const anchorCommit = await commitAsRoam(git, await git.emptyTree(), parents, `What ${basename(path)} left behind`);
  await git
    .with(AS_ROAM)
    .text(['update-ref', '--create-reflog', '-m', basename(path), REMOVED_COMMITS_REF, anchorCommit]);
}
