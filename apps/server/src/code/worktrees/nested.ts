// A repository nested in a worktree, such as a submodule, is deleted with the worktree, including its branches and
// stashes. This module finds the work that would be lost with it.

import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { Git } from '../../host/git/git.ts';
import { findPastCheckouts, listAutostashes, listCommits, readReflog } from '../../host/git/history.ts';
import { listCheckouts } from '../../host/git/locate.ts';
import { findUncommitted, NO_FILES, type UnsavedWork } from './uncommitted.ts';
import type { Worktree } from './worktree.ts';

/** Returns the unsaved work of each nested repository that has any. */
export async function findUnsavedInNested(worktree: Worktree, own: UnsavedWork): Promise<UnsavedWork[]> {
  const { path: top, adminDir, start } = worktree.record;
  const found: UnsavedWork[] = [];
  const visited = new Set<string>();

  async function visit(outer: UnsavedWork, outerStart: string | undefined, extraFolders: string[] = []): Promise<void> {
    const { submodules, untrackedRepos, embeddedRepos: embedded } = outer.uncommitted;
    for (const folder of new Set([...submodules, ...untrackedRepos, ...embedded, ...extraFolders])) {
      const path = join(outer.git.folder, folder);
      const git = own.git.in(path).with({ GIT_CEILING_DIRECTORIES: dirname(path) });
      const gitDir = await git.text(['rev-parse', '--path-format=absolute', '--git-common-dir']);
      visited.add(gitDir);
      const isDeletedWithWorktree = [top, adminDir].some((parent) => gitDir.startsWith(`${parent}/`));
      const pinned =
        outerStart && (await outer.git.tryText('rev-parse', '--quiet', '--verify', `${outerStart}:${folder}`));
      const unsaved = {
        ...(await findUnsavedHistory(git, isDeletedWithWorktree, pinned)),
        ...{
          path: join(outer.path, folder),
          uncommitted: await findUncommitted(git),
          overlapsWorktreeFiles: embedded.includes(folder),
        },
      };
      found.push(unsaved);
      await visit(unsaved, pinned);
    }
  }

  // An agent may have created its own worktrees inside this one, in a folder that git ignores.
  const inner = (await listCheckouts(own.git)).filter(({ path }) => path.startsWith(`${top}/`) && existsSync(path));
  await visit(
    own,
    start,
    inner.map(({ path }) => relative(top, path)),
  );

  // A submodule's repository stays in `modules/` after its checkout is deleted, and may still hold work.
  for (const gitDir of findGitDirsIn(join(adminDir, 'modules')).filter((other) => !visited.has(other))) {
    const name = relative(join(adminDir, 'modules'), gitDir);
    const git = new Git(gitDir, own.git.env, { GIT_DIR: gitDir, GIT_WORK_TREE: gitDir });
    const pinned = await own.git.tryText('rev-parse', '--quiet', '--verify', `${start}:${name}`);
    found.push({
      ...(await findUnsavedHistory(git, true, pinned)),
      path: name,
      uncommitted: NO_FILES,
      overlapsWorktreeFiles: true,
    });
  }
  return found.filter(
    ({ uncommitted, commits, stashes }) => uncommitted.files.length + commits.length + stashes.length > 0,
  );
}

/**
 * Finds a nested repository's unsaved commits and stashes. `pinned` is the commit that the outer repository started it
 * at. If `isDeletedWithWorktree` is false, the folder is only a checkout of a repository that lives elsewhere, so its
 * branches, tags and stashes are safe.
 */
async function findUnsavedHistory(git: Git, isDeletedWithWorktree: boolean, pinned: string | undefined) {
  const head = await git.commitOf('HEAD');
  const reflog = await readReflog(git);
  // Only tags and detached commits that were made here count as work. Fetched ones may be on no remote branch either.
  const madeHere = new Set(
    reflog.filter(({ subject }) => !/^(checkout|clone|reset|$)/.test(subject)).map(({ id }) => id),
  );
  const tagged = await git.lines(['rev-list', '--no-walk', '--tags', '--']);
  const tips = [
    ...(head ? [head] : []),
    ...(isDeletedWithWorktree ? (await git.refs('refs/heads/')).values() : []),
    ...[...findPastCheckouts(reflog).detached, ...tagged].filter((tip) => madeHere.has(tip)),
  ];
  const commits = await listCommits(
    git,
    tips,
    pinned ? [pinned] : [],
    isDeletedWithWorktree ? ['--remotes'] : ['--remotes', '--branches', '--tags'],
  );
  const stashes = [
    ...(isDeletedWithWorktree ? await readReflog(git, 'refs/stash') : []),
    ...(await listAutostashes(git)),
  ];
  return { git, head, commits, tips, stashes };
}

function findGitDirsIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  if (existsSync(join(folder, 'HEAD'))) return [folder, ...findGitDirsIn(join(folder, 'modules'))];
  const entries = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return entries.flatMap(({ name }) => findGitDirsIn(join(folder, name)));
}
