import type { Variables } from '../../host/git/program.ts';
import type { Worktree } from './worktree.ts';

/**
 * The commits that remotes hold, as far as these tips are concerned. It fetches the base too. A tracking ref outlives a
 * branch that was deleted or reset, so it is believed only while the remote is out of reach.
 */
export async function pushedCommits(worktree: Worktree, env: Variables, tips: string[]): Promise<string[]> {
  const git = worktree.shared(env);
  const { base, fork } = worktree.record;
  const remote = worktree.remote(git);
  const live = await remote?.list().catch(() => undefined);
  const prefix = remote?.trackingRef('') ?? '';
  if (live) {
    const holders = await git.refs(...tips.map((tip) => `--contains=${tip}`), prefix);
    const branches = [base ?? '', ...[...holders.keys()].map((ref) => ref.slice(prefix.length))];
    for (const branch of branches) await remote?.fetchBranch(branch).catch(() => {});
  }
  const tracked = [...(await git.refs('refs/remotes/'))].filter(([ref]) => !(live && ref.startsWith(prefix)));
  return [
    ...tracked.map(([, commit]) => commit),
    ...(live?.branches.values() ?? []),
    ...(fork?.pushed ? [fork.pushed] : []),
  ];
}
