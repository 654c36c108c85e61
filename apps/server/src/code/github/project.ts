import type { Git } from '../../host/git/git.ts';
import { Remote } from '../../host/git/remote.ts';
import { runBriefly } from '../../host/programs/spawn.ts';
import { isSameName, parseRemote, type RepoAddress } from './addresses.ts';
import { isGitHub } from './client.ts';
import type { Pull } from './queries.ts';

/**
 * Where a repository is on GitHub. Pull requests go to `base`, which is the remote named `upstream` if the repository
 * is a fork.
 */
export interface Project {
  base: RepoAddress;
  /** The GitHub repository that branches are pushed to. */
  head: RepoAddress;
}

/** Whether a pull request's branch is in the GitHub repository that this repository pushes to. */
export function isFromOwnRemote({ base, head }: Project, { isCrossRepository, headRepository }: Pull): boolean {
  return base === head ? !isCrossRepository : isSameName(headRepository?.nameWithOwner, `${head.owner}/${head.name}`);
}

export async function findProject(git: Git, gitDir: string): Promise<Project | undefined> {
  const remote = await Remote.of(git, gitDir);
  const head = remote && (await findRepoAddress(git, remote.name));
  if (!head) return undefined;
  const upstream = await findRepoAddress(git, 'upstream');
  return { head, base: upstream?.host === head.host ? upstream : head };
}

async function findRepoAddress(git: Git, remote: string): Promise<RepoAddress | undefined> {
  // Try the URL both before and after git's `insteadOf` rewriting, which may expand a short name or redirect to a
  // mirror.
  const urls = [
    await git.tryText('config', '--get', `remote.${remote}.url`),
    await git.tryText('remote', 'get-url', '--', remote),
  ];
  for (const url of new Set(urls)) {
    const address = url && parseRemote(url);
    if (!address) continue;
    if (await isGitHub(address.host, git.env)) return address;
    const host = !url.startsWith('http') && (await resolveSshAlias(address.host, git));
    if (host && host !== address.host && (await isGitHub(host, git.env))) return { ...address, host };
  }
  return undefined;
}

/** Resolves a host alias from the user's SSH config. People with two GitHub accounts use such aliases. */
async function resolveSshAlias(alias: string, { env }: Git): Promise<string | undefined> {
  const { stdout } = await runBriefly('ssh', ['-G', '--', alias], env, { timeout: 5000 });
  return /^hostname (?:ssh\.(?=github\.com$))?(.+)$/m.exec(stdout ?? '')?.[1];
}
