import { errorMessage, RoamError } from '@roam/protocol/errors';
import type { Git } from '../../host/git/git.ts';
import { Remote } from '../../host/git/remote.ts';
import { isOurs, projectOf } from './project.ts';
import { lookUp } from './queries.ts';

/** What checking out a pull request takes. */
export interface Head {
  commit: string;
  /** Set if its branch is on the remote that roam pushes to. */
  branch?: string;
  base?: string;
  fork?: { url: string; branch: string };
  /** Whether someone who cannot push to the repository may have written it. */
  isFork: boolean;
  notes: string[];
}

/** Fetches a pull request's last commit, which needs only git, and asks GitHub about its branches. */
export async function findHead(git: Git, gitDir: string, number: number): Promise<Head> {
  const project = await projectOf(git, gitDir);
  const remote =
    project && project.base !== project.head ? new Remote(git, gitDir, 'upstream') : await Remote.of(git, gitDir);
  if (!remote)
    throw new RoamError('unknown-ref', 'The repository has no remote, and so no pull requests.', 'Leave out --pr.');
  const commit = await remote.fetchPullRequest(number);
  if (!commit)
    throw new RoamError(
      'unknown-ref',
      `The remote "${remote.name}" has no pull request ${number}.`,
      'Check the number.',
    );

  const unknown = async (why: string) => ({
    commit,
    isFork: ![...(await remote.list()).branches.values()].includes(commit),
    notes: [`The pull request's branch is not known, so a push would make a new one. ${why}`],
  });
  if (!project) return unknown('The remote is not a GitHub that gh is signed in to.');
  try {
    const [[pull] = []] = await lookUp({ host: project.base.host, env: git.env }, [{ ...project.base, number }]);
    if (!pull?.headRepository) return unknown('GitHub does not show its repository.');
    const { headRefName: branch, baseRefName: base } = pull;
    const { nameWithOwner } = pull.headRepository;
    if (isOurs(project, pull)) return { commit, branch, base, isFork: false, notes: [] };
    // The same way in, by SSH or HTTPS, as the user has to their own remote.
    const url = (await remote.url())?.replace(/[\w-]+\/[\w.-]+?(\.git)?\/?$/, `${nameWithOwner}$1`) ?? '';
    return { commit, base, fork: { url, branch }, isFork: pull.isCrossRepository, notes: [] };
  } catch (error) {
    return unknown(error instanceof RoamError ? `${error.message} ${error.remedy}` : errorMessage(error));
  }
}
