import { withoutSecrets } from '@roam/protocol/work-text';
import { quote } from 'shlex';
import type { Git } from '../../host/git/git.ts';
import type { Remote } from '../../host/git/remote.ts';
import { confirmOtherCommits } from './other-commits.ts';
import { notReady, requireTip, type Work } from './work.ts';

export const noRemoteError = () =>
  notReady('The repository has no remote.', {
    cli: 'Add one with `git remote add`, or merge here with `roam merge`.',
    web: 'Merge here instead, or add a remote with `git remote add` in a shell.',
  });

/** Runs `git push`. It pushes no tags, even with `push.followTags` set, because the user has not confirmed any. */
export function runPush({ worktree, git }: Work, branch: string, args: string[]): Promise<string> {
  // Untrusted work is pushed from the main checkout, so that the owner's own pre-push hook runs. LFS needs that hook to
  // upload files.
  const pusher = worktree.isUntrusted ? git.in(worktree.record.mainPath) : git;
  // Refuse to push a commit that refers to an unpushed submodule commit, since nobody else could check it out.
  const flags = ['--progress', '--no-follow-tags', '--recurse-submodules=check'];
  return pusher.text(['push', ...flags, ...args], { action: `push ${branch}` });
}

/** Returns the tips that the remote has, and the tips of the upstream repository if the remote is a fork. */
async function findPublishedTips(git: Git, remote: Remote, base: string | null): Promise<string[]> {
  // An unreachable remote is ignored here, because the push itself will report it.
  const listing = await remote.list().catch(() => undefined);
  if (listing && base !== null) await remote.fetchBranch(base).catch(() => {});
  const fetched = await git.refs(remote.trackingRef(''), 'refs/remotes/upstream/');
  return [...fetched.values(), ...(listing?.branches.values() ?? [])];
}

/** Pushes the branch that is checked out, and returns where it went. */
export async function pushBranch(
  work: Work,
  isForced = false,
  confirm?: string[],
): Promise<{ branch: string; destination: string }> {
  const { session, worktree, git } = work;
  const { branch: own, fork, start, base } = worktree.record;
  const tip = requireTip(work);
  const branch = await git.branch();
  if (!branch)
    throw notReady(`"${session.name}" is on no branch.`, {
      cli: `Make one with \`git switch -c NAME\`, in \`roam shell ${quote(session.name)}\`.`,
      web: 'To make one, choose “Open a shell here” in its menu, and run `git switch -c NAME`.',
    });
  const remote = worktree.remote(git);
  if (!remote) throw noRemoteError();

  const published = await findPublishedTips(git, remote, base);
  const push = (...args: string[]) => runPush(work, branch, args);
  if (fork && branch === own) {
    const destination = withoutSecrets(fork.url);
    await confirmOtherCommits(work, { tip, published: [...published, fork.pushed ?? start], destination, confirm });
    const lease = isForced ? [`--force-with-lease=${fork.branch}:${fork.pushed ?? start}`] : [];
    await push(...lease, '--', fork.url, `${tip}:refs/heads/${fork.branch}`);
    worktree.update({ fork: { ...fork, pushed: tip } });
    return { branch: fork.branch, destination };
  }
  // Read the branch again, because the agent may have committed while roam was waiting for the remote.
  const latest = (await git.commitOf(`refs/heads/${branch}`)) ?? tip;
  await confirmOtherCommits(work, { tip: latest, published, destination: remote.name, confirm });
  const lease = isForced ? ['--force-with-lease', '--force-if-includes'] : [];
  await push('--set-upstream', ...lease, '--', remote.name, `refs/heads/${branch}:refs/heads/${branch}`);
  return { branch, destination: remote.name };
}
