// A repository is the same on two machines if its remote is.

import { existsSync } from 'node:fs';
import { remoteIdentity, withoutSecrets } from '@roam/protocol/work-text';
import { Git } from '../../host/git/git.ts';
import type { Variables } from '../../host/git/program.ts';
import { Remote } from '../../host/git/remote.ts';
import { accountEnvironment } from '../../host/login-shell.ts';
import type { RepoRecord } from '../../platform/database/records/code.ts';
import type { Clones } from './clones.ts';
import type { Repos } from './repos.ts';

/** The URL of a repository's remote, without any password. */
export async function remoteUrlOf(gitDir: string): Promise<string | undefined> {
  const remote = await Remote.of(new Git(gitDir, accountEnvironment()), gitDir).catch(() => undefined);
  const url = await remote?.url();
  return url && withoutSecrets(url);
}

export async function findByRemote(repos: Repos, url: string): Promise<RepoRecord | undefined> {
  for (const repo of repos.all()) {
    const other = existsSync(repo.gitDir) && (await remoteUrlOf(repo.gitDir));
    if (other && remoteIdentity(other) === remoteIdentity(url)) return repo;
  }
  return undefined;
}

export async function findOrClone(
  { repos, clones }: { repos: Repos; clones: Clones },
  url: string,
  env: Variables,
): Promise<RepoRecord> {
  const found = (await findByRemote(repos, url)) ?? (await clones.start(url, undefined, env));
  return 'done' in found ? found.done : found;
}
