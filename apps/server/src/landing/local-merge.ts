// Merges a worktree's branch into its base. The result is worked out apart from any checkout, and the base only ever
// moves forward to it, so a merge that fails leaves nothing half done.

import { RoamError } from '@roam/protocol/errors';
import type { Merge } from '@roam/protocol/repos';
import type { Git } from '../git/git.ts';
import { listCheckouts } from '../git/locate.ts';
import { mergeTrees } from '../git/merging.ts';
import { inTurnAt } from '../git/turns.ts';
import { atMost } from '../worktrees/unsaved-lines.ts';
import { noRemote } from './push.ts';
import { notReady, tipOf, type Work } from './work.ts';

/** What git keeps while one of these is under way in a checkout. */
const UNFINISHED = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD'];

export async function mergeLocally(work: Work, { method = 'merge', push }: Merge): Promise<string> {
  const { session, worktree, git } = work;
  const { base, gitDir, followsRemote, mainPath } = worktree.record;
  const remote = worktree.remote(git);
  if (base === null)
    throw notReady(
      `"${session.name}" has no base branch to merge into.`,
      `Use \`roam push\`, or git in \`roam shell ${session.id}\`.`,
    );
  if (method === 'rebase')
    throw new RoamError(
      'bad-request',
      'Only GitHub merges by rebasing.',
      'Leave out --rebase, or use `roam pr` first.',
    );
  if (push && !remote) throw noRemote();
  // Work that is merged here already can still be pushed.
  const tip = push && worktree.record.seen?.isMerged ? undefined : tipOf(work);
  if (push) await remote?.fetchBranch(base);

  return inTurnAt(`${gitDir}/refs/heads/${base}`, async () => {
    const tips = await worktree.baseTips(git);
    const checkout = await cleanCheckoutOf(git, base);
    let result = tips.local ?? tips.remote;
    if (!result) throw notReady(`The branch ${base} no longer exists.`, 'Make it again, or use `roam push`.');
    if (tips.remote && (push || followsRemote)) {
      const remedy = `Pull into ${base} in ${checkout?.folder ?? mainPath} first.`;
      result = await join(git, result, tips.remote, {
        message: `Merge ${remote?.name}/${base} into ${base}`,
        cause: `${base} conflicts with ${remote?.name}/${base} in:`,
        remedy,
      });
    }
    if (tip) {
      result = await join(git, result, tip, {
        message:
          method === 'squash' ? squashMessage(work) : `Merge branch '${worktree.branch ?? session.name}' into ${base}`,
        isSquash: method === 'squash',
        cause: `"${session.name}" conflicts with ${base} in:`,
        remedy: `\`roam fix ${session.id}\` asks the agent to resolve that. Nothing was changed.`,
      });
    }

    if (push)
      await git.text(
        ['push', '--progress', '--recurse-submodules=check', '--', remote?.name ?? '', `${result}:refs/heads/${base}`],
        { deed: `push ${base}` },
      );
    const deed = push ? `move ${base} here, though it is merged on ${remote?.name}` : `move ${base}`;
    const forward = ['merge', '--quiet', '--ff-only', '--no-overwrite-ignore', '--no-autostash', '--no-squash', result];
    // A fetch refuses a branch that is being rebased, and any move but forward.
    await (checkout?.text(forward, { deed }) ??
      git.text(['fetch', '--no-write-fetch-head', '--no-recurse-submodules', '.', `${result}:refs/heads/${base}`], {
        deed,
      }));
    if (tip) worktree.noteMerged(tip);

    const done = `Merged "${session.name}" into ${base}`;
    if (push) return `${done}, and pushed that to ${remote?.name}.`;
    return `${done}, in ${checkout?.folder ?? mainPath}.${remote ? ` It is not pushed; \`roam merge ${session.id} --push\` does that.` : ''}`;
  });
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
    atMost(changed.map((line) => line.slice(3))),
  );
}

interface Joining {
  message: string;
  isSquash?: boolean;
  /** For a conflict. */
  cause: string;
  remedy: string;
}

async function join(
  git: Git,
  ours: string,
  theirs: string,
  { message, isSquash, cause, remedy }: Joining,
): Promise<string> {
  if (await git.isAncestor(theirs, ours)) return ours;
  if (!isSquash && (await git.isAncestor(ours, theirs))) return theirs;
  const { tree, isClean, conflicts } = await mergeTrees(git, ours, theirs);
  if (!isClean) throw new RoamError('conflicts', cause, remedy, atMost(conflicts));
  const isSigned = (await git.answer('config', '--type=bool', 'commit.gpgSign')) === 'true';
  const flags = [...(isSigned ? ['--gpg-sign'] : []), '-p', ours, ...(isSquash ? [] : ['-p', theirs])];
  return git.text(['commit-tree', ...flags, tree], { input: `${message}\n`, deed: 'make the merge commit' });
}

function squashMessage({ changes: { commits }, task }: Work): string {
  const [only, ...others] = commits.map(({ subject }) => subject).reverse();
  return only && others.length === 0
    ? only
    : `${task}\n\n${[only, ...others].map((subject) => `* ${subject}`).join('\n')}`;
}
