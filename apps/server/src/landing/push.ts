import { withoutSecrets } from '../git/failures.ts';
import { notReady, tipOf, type Work } from './work.ts';

export const noRemote = () =>
  notReady('The repository has no remote.', 'Add one with `git remote add`, or merge here with `roam merge`.');

/** Pushes the branch that is checked out, and says where to. */
export async function pushBranch(work: Work, isForced = false): Promise<{ branch: string; destination: string }> {
  const { session, worktree, git } = work;
  const { branch: own, fork, start } = worktree.record;
  const tip = tipOf(work);
  const branch = await git.branch();
  if (!branch)
    throw notReady(
      `"${session.name}" is on no branch.`,
      `Make one with \`git switch -c NAME\`, in \`roam shell ${session.id}\`.`,
    );
  const remote = worktree.remote(git);
  if (!remote) throw noRemote();

  // A commit that points to one of a submodule's that is nowhere else would be of no use to anyone.
  const push = (...args: string[]) =>
    git.text(['push', '--progress', '--recurse-submodules=check', ...args], { deed: `push ${branch}` });
  if (fork && branch === own) {
    const lease = isForced ? [`--force-with-lease=${fork.branch}:${fork.pushed ?? start}`] : [];
    await push(...lease, '--', fork.url, `${tip}:refs/heads/${fork.branch}`);
    worktree.update({ fork: { ...fork, pushed: tip } });
    return { branch: fork.branch, destination: withoutSecrets(fork.url) };
  }
  const lease = isForced ? ['--force-with-lease', '--force-if-includes'] : [];
  await push('--set-upstream', ...lease, '--', remote.name, `refs/heads/${branch}:refs/heads/${branch}`);
  return { branch, destination: remote.name };
}
