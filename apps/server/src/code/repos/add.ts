import { on } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { RoamError } from '@roam/protocol/errors';
import type { NewRepo } from '@roam/protocol/repos';
import { isRemoteUrl } from '@roam/protocol/work-text';
import { Git } from '../../host/git/git.ts';
import { listCheckouts, locateRepository } from '../../host/git/locate.ts';
import type { Variables } from '../../host/git/program.ts';
import type { RepoRecord } from '../../platform/database/records/code.ts';
import { resolveUserPath } from '../../platform/folders.ts';
import type { Clone, Clones } from './clones.ts';
import type { Repos } from './repos.ts';

/** Registers a local folder as a repository, or starts to clone a URL. */
export async function addRepo(
  { repos, clones }: { repos: Repos; clones: Clones },
  { source, name }: NewRepo,
  env: Variables,
): Promise<RepoRecord | Clone> {
  if (isRemoteUrl(source)) return clones.start(source, name, env);
  const git = new Git(resolveUserPath(source), env);
  if (!existsSync(git.folder) || !statSync(git.folder).isDirectory()) {
    const remedy = 'Give a folder on the server, or a whole URL such as https://github.com/OWNER/NAME.';
    throw new RoamError('missing-folder', `There is no folder ${git.folder}.`, remedy);
  }
  await git.text(['--version']);
  const location = await locateRepository(git);
  if (!location) {
    throw new RoamError('unknown-repo', `${git.folder} is not in a git repository.`, 'Run `git init` there first.');
  }
  // A bare repository without worktrees serves as a remote, so it is cloned instead of used directly.
  const isRemote = location.mainPath === location.gitDir && (await listCheckouts(git)).length === 1;
  return isRemote ? clones.start(location.gitDir, name, env) : repos.register(location, name);
}

/** Yields git's progress lines until the clone has succeeded or failed. */
export async function* streamProgress({ progress, done }: Clone): AsyncGenerator<string> {
  const lines = on(progress, 'line', { close: ['end'] });
  const end = () => progress.emit('end');
  done.then(end, end);
  for await (const [line] of lines) yield line;
}
