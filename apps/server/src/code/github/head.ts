import { errorMessage, RoamError } from '@roam/protocol/errors';
import type { Git } from '../../host/git/git.ts';
import { Remote } from '../../host/git/remote.ts';
import { findProject, isFromOwnRemote } from './project.ts';
import { lookUpPulls } from './queries.ts';

/** What roam needs to know to check out a pull request. */
export interface PullHead {
  commit: string;
  /** The pull request's branch. It is set only if that branch is on the remote that roam pushes to. */
  branch?: string;
  base?: string;
  fork?: { url: string; branch: string };
  /** Whether the author may be someone who cannot push to the repository. */
  isFork: boolean;
  notes: string[];
}

/** Fetches a pull request's last commit, which needs only git, and asks GitHub about its branches. */
export async function fetchPullHead(git: Git, gitDir: string, number: number): Promise<PullHead> {
  const project = await findProject(git, gitDir);
  const remote =
    project && project.base !== project.head ? new Remote(git, gitDir, 'upstream') : await Remote.of(git, gitDir);
  if (!remote)
    throw new RoamError('unknown-ref', 'The repository has no remote, and so no pull requests.', {
      cli: 'Leave out --pr.',
      web: 'Clear “Pull request” in Options.',
    });
  const commit = await remote.fetchPullRequest(number);
  if (!commit)
    throw new RoamError(
      'unknown-ref',
      `The remote "${remote.name}" has no pull request ${number}.`,
      'Check the number.',
    );

  const withUnknownBranch = async (reason: string) => ({
    commit,
    isFork: ![...(await remote.list()).branches.values()].includes(commit),
    notes: [`The pull request's branch is not known, so a push would make a new one. ${reason}`],
  });
  if (!project) return withUnknownBranch('The remote is not on a GitHub host that gh is signed in to.');
  try {
    const [[pull] = []] = await lookUpPulls({ host: project.base.host, env: git.env }, [{ ...project.base, number }]);
    if (!pull?.headRepository) return withUnknownBranch('GitHub does not show the repository that the branch is in.');
    const { headRefName: branch, baseRefName: base } = pull;
    const { nameWithOwner } = pull.headRepository;
    if (isFromOwnRemote(project, pull)) return { commit, branch, base, isFork: false, notes: [] };
    // Build the fork's URL from the user's own remote URL, so that it uses the same protocol (SSH or HTTPS).
    const url = (await remote.url())?.replace(/[\w-]+\/[\w.-]+?(\.git)?\/?$/, `${nameWithOwner}$1`) ?? '';
    return { commit, base, fork: { url, branch }, isFork: pull.isCrossRepository, notes: [] };
  } catch (error) {
    return withUnknownBranch(error instanceof RoamError ? `${error.message} ${error.remedy}` : errorMessage(error));
  }
}
