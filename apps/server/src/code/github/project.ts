import { execa } from 'execa';
import type { Git } from '../../host/git/git.ts';
import { Remote } from '../../host/git/remote.ts';
import { isSameName, parseRemote, type Slug } from './addresses.ts';
import { isGitHub } from './client.ts';
import type { Pull } from './queries.ts';

/** A repository's place on GitHub. With a remote named `upstream`, it is a fork whose pull requests go there. */
export interface Project {
  base: Slug;
  /** Where its branches are pushed. */
  head: Slug;
}

/** Whether a pull request's branch is where this repository's branches are pushed. */
export function isOurs({ base, head }: Project, { isCrossRepository, headRepository }: Pull): boolean {
  return base === head ? !isCrossRepository : isSameName(headRepository?.nameWithOwner, `${head.owner}/${head.name}`);
}

export async function projectOf(git: Git, gitDir: string): Promise<Project | undefined> {
  const remote = await Remote.of(git, gitDir);
  const head = remote && (await slugOf(git, remote.name));
  if (!head) return undefined;
  const upstream = await slugOf(git, 'upstream');
  return { head, base: upstream?.host === head.host ? upstream : head };
}

async function slugOf(git: Git, remote: string): Promise<Slug | undefined> {
  // An `insteadOf` may turn a short name into GitHub's, or GitHub's into a mirror's.
  const urls = [
    await git.answer('config', '--get', `remote.${remote}.url`),
    await git.answer('remote', 'get-url', '--', remote),
  ];
  for (const url of new Set(urls)) {
    const slug = url && parseRemote(url);
    if (!slug) continue;
    if (await isGitHub(slug.host, git.env)) return slug;
    const host = !url.startsWith('http') && (await sshHost(slug.host, git));
    if (host && host !== slug.host && (await isGitHub(host, git.env))) return { ...slug, host };
  }
  return undefined;
}

/** People with two accounts reach GitHub through aliases in their SSH settings. */
async function sshHost(alias: string, { env }: Git): Promise<string | undefined> {
  const { stdout } = await execa('ssh', ['-G', '--', alias], {
    env,
    extendEnv: false,
    stdin: 'ignore',
    reject: false,
    timeout: 5000,
  });
  return /^hostname (?:ssh\.(?=github\.com$))?(.+)$/m.exec(stdout ?? '')?.[1];
}
