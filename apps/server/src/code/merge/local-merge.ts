// Merges a worktree's branch into its base. The merge commit is computed without touching any checkout, and the base is
// then fast-forwarded to it, so a failed merge leaves nothing half done.

import { RoamError, type Wording } from '@roam/protocol/errors';
import type { Merge } from '@roam/protocol/repos';
import { quote, join as shellJoin } from 'shlex';
import type { Git } from '../../host/git/git.ts';
import { listCheckouts } from '../../host/git/locate.ts';
import { computeMerge, findMergeCommit } from '../../host/git/merging.ts';
import { withRepoLock } from '../../host/git/repo-lock.ts';
import { shortenList } from '../../platform/shorten-list.ts';
import { findUnsaved } from '../worktrees/unsaved.ts';
import { confirmOtherCommits } from './other-commits.ts';
import { noRemoteError, runPush } from './push.ts';
import { notReady, requireTip, type Work } from './work.ts';

/** One of these refs exists while a merge, cherry-pick or revert is in progress in a checkout. */
const IN_PROGRESS_REFS = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD'];

interface MergeContext extends Work {
  base: string;
  tip: string;
  isSquash: boolean;
}

export async function mergeLocally(work: Work, { method, push, confirm }: Merge): Promise<string> {
  const { session, worktree, git, head } = work;
  const { base, gitDir, seen } = worktree.record;
  if (base === null)
    throw notReady(`"${session.name}" has no base branch to merge into.`, {
      cli: 'Name one with --into.',
      web: 'To merge it with git, choose “Open a shell here” in its menu.',
    });
  if (method === 'rebase')
    throw new RoamError(
      'bad-request',
      '--rebase works only when merging a pull request on GitHub.',
      'Leave out --rebase, or use `roam pr` first.',
    );
  // Work that is already merged locally has no commits left to merge, but --push can still publish it.
  const tip = (push && seen?.isMerged && head) || requireTip(work);

  const [own, ...nested] = await findUnsaved(worktree, git.env, []);
  const unpushed = nested.filter(
    ({ path, commits, head }) => own?.uncommitted.submodules.includes(path) && commits.some(({ id }) => id === head),
  );
  if (unpushed.length > 0) {
    const remedy = {
      cli: `Push those first, in \`roam shell ${quote(session.name)}\`.`,
      web: 'Push those first: choose “Open a shell here” in its menu.',
    };
    throw notReady(
      'These submodules are at commits that only this worktree has:',
      remedy,
      unpushed.map(({ path }) => path),
    );
  }
  const context = { ...work, base, tip, isSquash: method === 'squash' };
  return withRepoLock(`${gitDir}/refs/heads/${base}`, () =>
    push ? mergeIntoRemoteBase(context, confirm) : mergeIntoLocalBase(context),
  );
}

const missingBaseError = (base: string) =>
  notReady(`The branch ${base} no longer exists.`, {
    cli: 'Name another with --into.',
    web: 'Create that branch again, or merge with git in a shell.',
  });

async function mergeIntoLocalBase(context: MergeContext): Promise<string> {
  const { session, worktree, git, base, tip, isSquash } = context;
  const { followsRemote, mainPath, remote } = worktree.record;
  const tips = await worktree.baseTips(git);
  let target = tips.local ?? tips.remote;
  if (!target) throw missingBaseError(base);
  const folder = (await findCleanCheckout(git, base))?.folder ?? mainPath;

  // The work may have started from remote commits that the local base lacks. Merge those first, so they do not count as
  // the work.
  const upstream = followsRemote && tips.remote && (await git.tryText('merge-base', tip, tips.remote));
  if (upstream && (isSquash || !(await git.isAncestor(target, tip)))) {
    target = await mergeCommits(git, target, upstream, {
      ...{ message: `Merge ${remote}/${base} into ${base}`, cause: `${base} conflicts with ${remote}/${base} in:` },
      remedy: {
        cli: `Merge ${remote}/${base} into ${base} in ${folder} first; or --push merges into ${remote}/${base} alone.`,
        web: `Merge ${remote}/${base} into ${base} in ${folder} first, or merge again with “Merge into the remote's branch” ticked.`,
      },
    });
  }
  const result = await mergeWorkInto(context, target, base);
  await fastForward(git, base, result);
  worktree.recordMerge({ tip, at: result });
  const pushCommand = shellJoin(['git', '-C', folder, 'push', remote ?? '', base]);
  return `Merged "${session.name}" into ${base}, in ${folder}.${remote ? ` It is not pushed; \`${pushCommand}\` does that.` : ''}`;
}

/** Merges on top of the remote's base branch, so that unpushed commits of the local base are not published. */
async function mergeIntoRemoteBase(context: MergeContext, confirm: string[] | undefined): Promise<string> {
  const { session, worktree, git, base, tip } = context;
  const remote = worktree.remote(git);
  if (!remote) throw noRemoteError();
  const name = `${remote.name}/${base}`;
  const target = await remote.fetchBranch(base);
  if (!target)
    throw notReady(`There is no branch ${name}.`, {
      cli: `Push ${base} first, or name another with --into.`,
      web: `Push ${base} first, or leave the merge local.`,
    });

  const result = (await findReusableLocalMerge(context, target)) ?? (await mergeWorkInto(context, target, name));
  const publication = { tip, published: [target], destination: name, confirm };
  const others = result === target ? '' : await confirmOtherCommits(context, publication);
  await runPush(context, base, ['--', remote.name, `${result}:refs/heads/${base}`]);
  worktree.recordMerge({ tip, at: result });

  const isMoved = await fastForward(git, base, result).then(
    () => true,
    () => false,
  );
  const localNote = isMoved ? '' : ` Your local ${base} has other work, so it was not updated. Pull to update it.`;
  return `Merged "${session.name}" into ${name}.${others}${localNote}`;
}

/**
 * Returns the local base's tip if it is exactly the remote's base plus this work. That merge can then be pushed as it
 * is.
 */
async function findReusableLocalMerge(
  { worktree, git, tip }: MergeContext,
  target: string,
): Promise<string | undefined> {
  const { local } = await worktree.baseTips(git);
  const mergeCommit =
    local && (await git.isAncestor(target, local)) && (await findMergeCommit(git, tip, local, worktree.mergedTips));
  if (!mergeCommit) return undefined;
  const others = await git.lines(['rev-list', '--no-merges', local, `^${target}`, `^${tip}`, '--']);
  return others.every((commit) => commit === mergeCommit) ? local : undefined;
}

async function fastForward(git: Git, branch: string, commit: string): Promise<void> {
  const options = { action: `move ${branch}` };
  const checkout = await findCleanCheckout(git, branch);
  if (checkout)
    await checkout.text(
      ['merge', '--quiet', '--ff-only', '--no-overwrite-ignore', '--no-autostash', '--no-squash', commit],
      options,
    );
  // A local fetch is a safe way to move a branch: it refuses a branch that is being rebased, and anything but a
  // fast-forward.
  else
    await git.text(
      ['fetch', '--no-write-fetch-head', '--no-recurse-submodules', '.', `${commit}:refs/heads/${branch}`],
      options,
    );
}

/**
 * Returns the checkout that has this branch, if any. Throws if that checkout has uncommitted changes or an unfinished
 * merge.
 */
async function findCleanCheckout(git: Git, branch: string): Promise<Git | undefined> {
  const path = (await listCheckouts(git)).find((other) => other.branch === branch)?.path;
  if (path === undefined) return undefined;
  const checkout = git.in(path);
  const changed = await checkout.fields([
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=no',
    '--ignore-submodules',
  ]);
  const isBusy = (await Promise.all(IN_PROGRESS_REFS.map((name) => checkout.commitOf(name)))).some(Boolean);
  if (changed.length === 0 && !isBusy) return checkout;
  const cause = `${branch} is checked out in ${path}, which has ${isBusy ? 'an unfinished merge' : 'uncommitted changes'}:`;
  throw notReady(
    cause,
    'Commit or stash those first. Nothing was changed.',
    shortenList(changed.map((line) => line.slice(3))),
  );
}

async function mergeWorkInto(
  { session, worktree, git, base, tip, isSquash, changes, task }: MergeContext,
  target: string,
  name: string,
) {
  const mergedTips = worktree.mergedTips;
  if (await findMergeCommit(git, tip, target, mergedTips)) return target;
  const subjects = changes.commits.map(({ subject }) => subject).reverse();
  const squashed =
    subjects.length === 1 ? subjects.join() : [task, '', ...subjects.map((subject) => `* ${subject}`)].join('\n');
  return mergeCommits(git, target, tip, {
    ...{
      isSquash,
      mergedTips,
      message: isSquash ? squashed : `Merge branch '${worktree.branch ?? session.name}' into ${base}`,
    },
    cause: `"${session.name}" conflicts with ${name} in:`,
    remedy: {
      cli: `\`roam fix ${quote(session.name)}\` asks the agent to resolve that. Nothing was changed.`,
      web: '“Ask to fix” has the agent resolve that. Nothing was changed.',
    },
  });
}

interface MergeCommitOptions {
  message: string;
  isSquash?: boolean;
  mergedTips?: string[];
  /** `cause` and `remedy` make up the error that is thrown if the merge has conflicts. */
  cause: string;
  remedy: Wording;
}

async function mergeCommits(
  git: Git,
  ours: string,
  theirs: string,
  { message, isSquash, mergedTips = [], cause, remedy }: MergeCommitOptions,
): Promise<string> {
  if (await git.isAncestor(theirs, ours)) return ours;
  if (!isSquash && (await git.isAncestor(ours, theirs))) return theirs;
  const { tree, isClean, conflicts } = await computeMerge(git, ours, theirs, mergedTips);
  if (!isClean) throw new RoamError('conflicts', cause, remedy, shortenList(conflicts));
  const isSigned = (await git.tryText('config', '--type=bool', 'commit.gpgSign')) === 'true';
  const flags = [...(isSigned ? ['--gpg-sign'] : []), '-p', ours, ...(isSquash ? [] : ['-p', theirs])];
  return git.text(['commit-tree', ...flags, tree], { input: `${message}\n`, action: 'make the merge commit' });
}
