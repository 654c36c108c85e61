import type { Variables } from '../../host/git/program.ts';
import type { Worktree } from './worktree.ts';

/**
 * Returns the tips of remote branches, after fetching the base and the branches that contain any of `tips`. A
 * remote-tracking ref remains after its branch is deleted or reset, so such refs are trusted only when the remote
 * cannot be reached.
 */
export async function findPushedCommits(worktree: Worktree, env: Variables, tips: string[]): Promise<string[]> {
  const git = worktree.sharedGit(env);
  const { base, fork } = worktree.record;
  const remote = worktree.remote(git);
  const listing = await remote?.list().catch(() => undefined);
  const prefix = remote?.trackingRef('') ?? '';
  if (listing) {
    const containingRefs = await git.refs(...tips.map((tip) => `--contains=${tip}`), prefix);
    const branches = [base ?? '', ...[...containingRefs.keys()].map((ref) => ref.slice(prefix.length))];
    for (const branch of branches) await remote?.fetchBranch(branch).catch(() => {});
  }
  const tracked = [...(await git.refs('refs/remotes/'))].filter(([ref]) => !(listing && ref.startsWith(prefix)));
  return [
    ...tracked.map(([, commit]) => commit),
    ...(listing?.branches.values() ?? []),
    ...(fork?.pushed ? [fork.pushed] : []),
  ];
}
