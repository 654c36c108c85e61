// Merges a worktree's branch into its base. The result is worked out apart from any checkout, and the base only ever
// moves forward to it, so a merge that fails leaves nothing half done.

import { RoamError } from '@roam/protocol/errors';
import type { Merge } from '@roam/protocol/repos';
import { join as shellJoin } from 'shlex';
import type { Git } from '../../host/git/git.ts';
import { listCheckouts } from '../../host/git/locate.ts';
import { landingOf, workOutMerge } from '../../host/git/merging.ts';
import { inTurnAt } from '../../host/git/turns.ts';
import { shortenList } from '../../platform/shorten-list.ts';
import { findUnsaved } from '../worktrees/unsaved.ts';
import { confirmOtherCommits } from './other-commits.ts';
import { noRemote, runPush } from './push.ts';
import { notReady, tipOf, type Work } from './work.ts';

/** What git keeps while one of these is under way in a checkout. */
const UNFINISHED = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD'];

interface Merging extends Work {
  base: string;
  tip: string;
  isSquash: boolean;
}

export async function mergeLocally(work: Work, { method, push, confirm }: Merge): Promise<string> {
  const { session, worktree, git, head } = work;
  const { base, gitDir, seen } = worktree.record;
  if (base === null) throw notReady(`"${session.name}" has no base branch to merge into.`, 'Name one with --into.');
  if (method === 'rebase')
    throw new RoamError(
      'bad-request',
      'Only GitHub merges by rebasing.',
      'Leave out --rebase, or use `roam pr` first.',
    );
  // Work that is merged here already can still be pushed.
  const tip = (push && seen?.isMerged && head) || tipOf(work);

  const [own, ...nested] = await findUnsaved(worktree, git.env, []);
  const unpushed = nested.filter(
    ({ path, commits, head }) => own?.uncommitted.submodules.includes(path) && commits.some(({ id }) => id === head),
  );
  if (unpushed.length > 0) {
    const remedy = `Push those first, in \`roam shell ${session.id}\`.`;
    throw notReady(
      'These submodules are at commits that only this worktree has:',
      remedy,
      unpushed.map(({ path }) => path),
    );
  }
  const merging = { ...work, base, tip, isSquash: method === 'squash' };
  return inTurnAt(`${gitDir}/refs/heads/${base}`, () => (push ? mergeOnRemote(merging, confirm) : mergeHere(merging)));
}

const noBase = (base: string) => notReady(`The branch ${base} no longer exists.`, 'Name another with --into.');

async function mergeHere(merging: Merging): Promise<string> {
  const { session, worktree, git, base, tip, isSquash } = merging;
  const { followsRemote, mainPath, remote } = worktree.record;
  const tips = await worktree.baseTips(git);
  let target = tips.local ?? tips.remote;
  if (!target) throw noBase(base);
  const folder = (await cleanCheckoutOf(git, base))?.folder ?? mainPath;

  // The remote's commits that the work began from are no part of the work.
  const upstream = followsRemote && tips.remote && (await git.answer('merge-base', tip, tips.remote));
  if (upstream && (isSquash || !(await git.isAncestor(target, tip)))) {
    target = await join(git, target, upstream, {
      ...{ message: `Merge ${remote}/${base} into ${base}`, cause: `${base} conflicts with ${remote}/${base} in:` },
      remedy: `Merge ${remote}/${base} into ${base} in ${folder} first; or --push merges into ${remote}/${base} alone.`,
    });
  }
  const result = await joinWork(merging, target, base);
  await moveForward(git, base, result);
  worktree.noteMerged({ tip, at: result });
  const pushing = shellJoin(['git', '-C', folder, 'push', remote ?? '', base]);
  return `Merged "${session.name}" into ${base}, in ${folder}.${remote ? ` It is not pushed; \`${pushing}\` does that.` : ''}`;
}

/** Builds on the remote's branch, so that only what the session's own branch carries is published. */
async function mergeOnRemote(merging: Merging, confirm: string[] | undefined): Promise<string> {
  const { session, worktree, git, base, tip } = merging;
  const remote = worktree.remote(git);
  if (!remote) throw noRemote();
  const name = `${remote.name}/${base}`;
  const target = await remote.fetchBranch(base);
  if (!target) throw notReady(`There is no branch ${name}.`, `Push ${base} first, or name another with --into.`);

  const result = (await mergedHere(merging, target)) ?? (await joinWork(merging, target, name));
  const publication = { tip, published: [target], destination: name, confirm };
  const others = result === target ? '' : await confirmOtherCommits(merging, publication);
  await runPush(merging, base, ['--', remote.name, `${result}:refs/heads/${base}`]);
  worktree.noteMerged({ tip, at: result });

  const isMoved = await moveForward(git, base, result).then(
    () => true,
    () => false,
  );
  const left = isMoved ? '' : ` ${base} here has other work, and was left for you to pull.`;
  return `Merged "${session.name}" into ${name}.${others}${left}`;
}

/** The local base, if it is the remote's with this work merged and no other. */
async function mergedHere({ worktree, git, tip }: Merging, target: string): Promise<string | undefined> {
  const { local } = await worktree.baseTips(git);
  const landing =
    local && (await git.isAncestor(target, local)) && (await landingOf(git, tip, local, worktree.mergedTips));
  if (!landing) return undefined;
  const others = await git.lines(['rev-list', '--no-merges', local, `^${target}`, `^${tip}`, '--']);
  return others.every((commit) => commit === landing) ? local : undefined;
}

async function moveForward(git: Git, branch: string, commit: string): Promise<void> {
  const options = { deed: `move ${branch}` };
  const checkout = await cleanCheckoutOf(git, branch);
  if (checkout)
    await checkout.text(
      ['merge', '--quiet', '--ff-only', '--no-overwrite-ignore', '--no-autostash', '--no-squash', commit],
      options,
    );
  // A fetch refuses a branch that is being rebased, and any move but forward.
  else
    await git.text(
      ['fetch', '--no-write-fetch-head', '--no-recurse-submodules', '.', `${commit}:refs/heads/${branch}`],
      options,
    );
}

/** The checkout that has the branch, if one does. Nobody may be in the middle of anything there. */
async function cleanCheckoutOf(git: Git, branch: string): Promise<Git | undefined> {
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
  const isBusy = (await Promise.all(UNFINISHED.map((name) => checkout.commitOf(name)))).some(Boolean);
  if (changed.length === 0 && !isBusy) return checkout;
  const cause = `${branch} is checked out in ${path}, which has ${isBusy ? 'an unfinished merge' : 'uncommitted changes'}:`;
  throw notReady(
    cause,
    'Commit or stash those first. Nothing was changed.',
    shortenList(changed.map((line) => line.slice(3))),
  );
}

async function joinWork(
  { session, worktree, git, base, tip, isSquash, changes, task }: Merging,
  target: string,
  name: string,
) {
  const landed = worktree.mergedTips;
  if (await landingOf(git, tip, target, landed)) return target;
  const subjects = changes.commits.map(({ subject }) => subject).reverse();
  const squashed =
    subjects.length === 1 ? subjects.join() : [task, '', ...subjects.map((subject) => `* ${subject}`)].join('\n');
  return join(git, target, tip, {
    ...{
      isSquash,
      landed,
      message: isSquash ? squashed : `Merge branch '${worktree.branch ?? session.name}' into ${base}`,
    },
    cause: `"${session.name}" conflicts with ${name} in:`,
    remedy: `\`roam fix ${session.id}\` asks the agent to resolve that. Nothing was changed.`,
  });
}

interface Joining {
  message: string;
  isSquash?: boolean;
  landed?: string[];
  /** For a conflict. */
  cause: string;
  remedy: string;
}

async function join(
  git: Git,
  ours: string,
  theirs: string,
  { message, isSquash, landed = [], cause, remedy }: Joining,
): Promise<string> {
  if (await git.isAncestor(theirs, ours)) return ours;
  if (!isSquash && (await git.isAncestor(ours, theirs))) return theirs;
  const { tree, isClean, conflicts } = await workOutMerge(git, ours, theirs, landed);
  if (!isClean) throw new RoamError('conflicts', cause, remedy, shortenList(conflicts));
  const isSigned = (await git.answer('config', '--type=bool', 'commit.gpgSign')) === 'true';
  const flags = [...(isSigned ? ['--gpg-sign'] : []), '-p', ours, ...(isSquash ? [] : ['-p', theirs])];
  return git.text(['commit-tree', ...flags, tree], { input: `${message}\n`, deed: 'make the merge commit' });
}
