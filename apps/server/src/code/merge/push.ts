import { withoutSecrets } from '../../host/git/failures.ts';
import type { Git } from '../../host/git/git.ts';
import type { Remote } from '../../host/git/remote.ts';
import { confirmOtherCommits } from './other-commits.ts';
import { notReady, tipOf, type Work } from './work.ts';

export const noRemote = () =>
  notReady('The repository has no remote.', 'Add one with `git remote add`, or merge here with `roam merge`.');

/** Runs `git push`. Tags stay here, whatever `push.followTags` says, as nobody was asked about them. */
export function runPush({ worktree, git }: Work, branch: string, args: string[]): Promise<string> {
  // In the owner's checkout, the pre-push hook is the owner's own. LFS needs it to upload files.
  const pusher = worktree.isUntrusted ? git.in(worktree.record.mainPath) : git;
  // A commit that points to one of a submodule's that is nowhere else would be of no use to anyone.
  const flags = ['--progress', '--no-follow-tags', '--recurse-submodules=check'];
  return pusher.text(['push', ...flags, ...args], { deed: `push ${branch}` });
}

/** Commits that the remote has, or that are public in the repository that it is a fork of. */
async function publishedTips(git: Git, remote: Remote, base: string | null): Promise<string[]> {
  // If the remote is out of reach, the push says so.
  const live = await remote.list().catch(() => undefined);
  if (live && base !== null) await remote.fetchBranch(base).catch(() => {});
  const fetched = await git.refs(remote.trackingRef(''), 'refs/remotes/upstream/');
  return [...fetched.values(), ...(live?.branches.values() ?? [])];
}

/** Pushes the branch that is checked out, and says where to. */
export async function pushBranch(
  work: Work,
  isForced = false,
  confirm?: string[],
): Promise<{ branch: string; destination: string }> {
  const { session, worktree, git } = work;
  const { branch: own, fork, start, base } = worktree.record;
  const tip = tipOf(work);
  const branch = await git.branch();
  if (!branch)
    throw notReady(
      `"${session.name}" is on no branch.`,
      `Make one with \`git switch -c NAME\`, in \`roam shell ${session.id}\`.`,
    );
  const remote = worktree.remote(git);
  if (!remote) throw noRemote();

  const published = await publishedTips(git, remote, base);
  const push = (...args: string[]) => runPush(work, branch, args);
  if (fork && branch === own) {
    const destination = withoutSecrets(fork.url);
    await confirmOtherCommits(work, { tip, published: [...published, fork.pushed ?? start], destination, confirm });
    const lease = isForced ? [`--force-with-lease=${fork.branch}:${fork.pushed ?? start}`] : [];
    await push(...lease, '--', fork.url, `${tip}:refs/heads/${fork.branch}`);
    worktree.update({ fork: { ...fork, pushed: tip } });
    return { branch: fork.branch, destination };
  }
  // The agent may have moved the branch while the remote was asked.
  const latest = (await git.commitOf(`refs/heads/${branch}`)) ?? tip;
  await confirmOtherCommits(work, { tip: latest, published, destination: remote.name, confirm });
  const lease = isForced ? ['--force-with-lease', '--force-if-includes'] : [];
  await push('--set-upstream', ...lease, '--', remote.name, `refs/heads/${branch}:refs/heads/${branch}`);
  return { branch, destination: remote.name };
}
